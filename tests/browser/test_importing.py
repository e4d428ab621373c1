from playwright.sync_api import expect

from tests.support.servers import Server


def test_a_wrong_key_and_a_wrong_file_are_named_and_a_reload_shows_the_same_links(phone, tmp_path):
    server = Server(tmp_path / "test.db", host_key="sesame")
    try:
        seat, ben = server.table("Ana", "Ben", host_key="sesame")
        ben.do("agree_archive")
        (tmp_path / "story.md").write_bytes(seat.get("/chronicle").content)
        (tmp_path / "evening.json").write_bytes(seat.get("/archive").content)
        ana = phone()
        ana.page.goto(f"{server.url}/import")

        def send(key, name):
            ana.page.get_by_label("host key").fill(key)
            ana.page.get_by_label("An archive").set_input_files(tmp_path / name)
            ana.tap("Import")

        send("wrong", "evening.json")
        expect(ana.page.get_by_role("alert")).to_contain_text("host key")
        send("sesame", "story.md")
        expect(ana.page.get_by_role("alert")).to_contain_text("This is a chronicle")
        send("sesame", "evening.json")
        link = ana.page.get_by_role("link", name="I am Ana")
        first = link.get_attribute("href")
        ana.page.reload()
        assert link.get_attribute("href") == first
    finally:
        server.stop()
