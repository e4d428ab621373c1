"""A binder going out as a file, and files coming into one."""

import json

import httpx

from crosscut import limits
from tests.binder.photos import cards, colours, noise, pictured, plain, send, stored, unzipped, zipped

NOTES = b"# The miller\n\nKind.\n\n# The well\n\nDry.\n"
NOTHING = {"cards": 0, "lists": 0}


def bring(seat, saved, name="saved.binder.zip"):
    return send(seat, saved, f"/binder?name={name}")


def added(seat, saved, name="saved.binder.zip"):
    return bring(seat, saved, name).raise_for_status().json()


def saved_by(seat):
    return seat.get("/binder.file").raise_for_status().content


def test_notes_come_in_once_and_only_for_their_sender(server):
    ana, ben = server.table("Ana", "Ben")
    assert [added(ana, NOTES, "notes.md") for _ in range(2)] == [{"cards": 2, "lists": 0}, NOTHING]
    assert [card["title"] for card in cards(ana)] == ["The miller", "The well"] and not cards(ben)
    assert added(ben, NOTES, "notes.md")["cards"] == 2


def test_a_seats_own_cards_and_lists_go_to_another_table_as_json(server):
    ana, ben = server.table("Ana", "Ben", title="The mill")
    ana.post("write_card", {"title": "The miller", "face": "Kind.", "back": "A killer."}).raise_for_status()
    ana.post("add_clock", {"card": cards(ana)[0]["id"], "clock": "Flight", "size": 4}).raise_for_status()
    ana.post("write_list", {"title": "Rumours", "text": "1 Dry well\n2-6 Wolves"}).raise_for_status()
    ben.post("show_card", {"card": pictured(ben, "Ben’s", plain())["id"]}).raise_for_status()
    reply, cho = ana.get("/binder.file"), server.host()
    assert reply.headers["content-type"] == "application/json"
    assert 'filename="The-mill.binder.json"' in reply.headers["content-disposition"]
    assert added(ana, reply.content, "a.json") == NOTHING
    assert added(cho, reply.content, "a.json") == {"cards": 1, "lists": 1}
    assert saved_by(cho) == reply.content and cards(cho)[0]["back"] == "A killer."
    assert cards(cho)[0]["clocks"] == [{"label": "Flight", "size": 4}]


def test_pictures_travel_in_a_zip_and_are_never_doubled(served):
    ana, cho = served.host(), served.host()
    first = pictured(ana, "The mill", plain("green"))
    ana.post("write_card", {"title": "The mill again", "picture": first["picture"]}).raise_for_status()
    pictured(ana, "The well", plain("blue"))
    saved = saved_by(ana)
    assert set(unzipped(saved)) == {"binder.json", *(f"pictures/{id}.jpeg" for id in stored(served, ana))}
    assert [added(cho, saved), added(cho, saved), added(ana, saved)] == [{"cards": 3, "lists": 0}, NOTHING, NOTHING]
    assert colours(cho) == colours(ana) and len(stored(served, cho) - stored(served, ana)) == 2

    repainted = zipped(unzipped(saved) | {f"pictures/{first['picture']}.jpeg": plain("red")})
    assert added(cho, repainted)["cards"] == 2 and colours(cho)["The mill"] == "red"


def test_a_pictures_id_in_a_file_never_reaches_that_picture(server):
    ana, ben, cho = server.table("Ana", "Ben", "Cho")
    id = pictured(ana, "The mill", plain("green"), alt="A mill")["picture"]
    bare = unzipped(saved_by(ana))["binder.json"]
    assert [added(ben, bare, "binder.json")["cards"], added(ben, zipped({"binder.json": bare}))] == [1, NOTHING]
    assert [(card["picture"], card["alt"]) for card in cards(ben)] == [(None, "")]
    added(cho, zipped({"binder.json": bare, f"pictures/{id}.png": plain("red")}))
    assert (colours(cho), colours(ana)) == ({"The mill": "red"}, {"The mill": "green"})
    assert ben.get(f"/pictures/{id}").status_code == cho.get(f"/pictures/{id}").status_code == 404


def test_a_refused_file_is_told_why_and_changes_nothing(served, monkeypatch):
    ana, cho = served.host(), served.host()
    pictured(ana, "The mill", plain())
    last = f"pictures/{pictured(ana, 'The well', plain())['picture']}.jpeg"
    files, large = unzipped(saved_by(ana)), b"a" * (limits.BINDER_FILE_BYTES + 1)
    pictured(cho, "Static", noise(640))
    before = cards(cho), stored(served, cho)
    for saved, status, cause in (
        (files["binder.json"][:-9], 400, "JSON"),
        (large, 413, "8 MB"),
        (iter([large]), 413, "8 MB"),
        (zipped({"binder.json": large}), 413, "8 MB"),
        (zipped(files)[:-9], 400, "cut short"),
        (zipped({"archive.json": "{}"}), 400, "archive"),
        (zipped(files | {last: b"<svg xmlns='a'/>"}), 400, last),
        (zipped(files | {last: noise(560, 1)}), 413, "1 MB"),
    ):
        refused = bring(cho, saved, "binder.json")
        assert refused.status_code == status and cause in refused.json()["detail"], refused.text
    monkeypatch.setattr(limits, "CARDS", 2)
    assert bring(cho, zipped(files)).status_code == 422
    assert (cards(cho), stored(served, cho)) == before


def test_a_file_brings_no_screenshot_while_roles_are_hidden(server):
    ana, cho = server.host("conspiracy"), server.host()
    pictured(cho, "My role", plain())
    for move in ["add_bot"] * 4 + ["start"]:
        ana.do(move)
    refused = bring(ana, saved_by(cho))
    assert refused.status_code == 422 and "prove a role" in refused.text and not stored(server, ana)
    assert added(ana, NOTES, "notes.md")["cards"] == 2


def test_a_seats_page_sends_and_saves_files_and_a_shared_screen_does_neither(server):
    ana = server.host()
    page, screen = f"/t/{ana.table}/{ana.id}/binder", f"/t/{ana.table}/screen/binder"
    with httpx.Client(base_url=server.url, cookies={"crosscut": ana.token}, trust_env=False) as browser:
        assert browser.post(f"{page}?name=notes.md", content=NOTES).json() == {"cards": 2, "lists": 0}
        assert browser.get(f"{page}.file").json() == json.loads(saved_by(ana))
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        browser.post(f"/join/{ana.invite}", data={"screen": "1"})
        for path in page, screen:
            assert browser.post(path, content=NOTES).status_code == browser.get(f"{path}.file").status_code == 404
