from random import Random

import pytest
from playwright.sync_api import expect

from crosscut.tables import archive
from tests.support.phone import LAPTOP
from tests.support.playing import wander
from tests.support.servers import Server
from tests.support.sitting import A, B, Sitting


def under_way(server, phone, *size):
    """Ana is GM and Cy plays, both by the API. Ben has the browser."""
    ana, cy = server.table("Ana", "Cy")
    ben = phone(*size).join(f"{server.url}/join/{ana.invite}", "Ben")
    ana.do("start")
    ana.do("muster")
    cy.do("muster", front="Wilf")
    ben.move("Send them to war")
    return ana, cy, ben


def roll(ana, cy):
    cy.do("challenge")
    ana.do("pool")
    cy.do("roll_challenge")


def test_someone_elses_roll_leaves_text_caret_ticks_and_panels_alone(server, phone):
    ana, cy, ben = under_way(server, phone, LAPTOP)
    ben.unfold("Rename a character")
    ben.page.get_by_label("they", exact=True).check()
    ben.page.get_by_label("New name").fill("Half a name")
    ben.unfold("Whisper")
    box = ben.page.locator("#whisper-text")
    box.fill("half a thought")
    box.evaluate("box => box.setSelectionRange(2, 6)")
    roll(ana, cy)
    server.join(ana.invite, "Dee")
    ben.sees("Dee sits down.")
    assert box.evaluate("b => [b.value, b.selectionStart, b.selectionEnd, b === document.activeElement]") == [
        "half a thought",
        2,
        6,
        True,
    ]
    expect(ben.page.get_by_label("they", exact=True)).to_be_checked()
    expect(ben.page.get_by_label("New name")).to_be_visible()
    ben.page.reload()
    expect(ben.page.get_by_label("New name")).to_have_value("Half a name")


def test_a_phone_that_lost_its_connection_says_so_catches_up_and_has_its_tap_counted_once(server, phone):
    ana, cy, ben = under_way(server, phone)
    ben.sees("put at stake")
    ben.context.set_offline(True)
    server.stop()
    ben.sees("No connection")
    server.start()
    roll(ana, cy)
    ben.tap("Sanity", ".desk")
    ben.context.set_offline(False)
    ben.sees("against", ".clash")
    ben.sees("Waiting for")
    expect(ben.page.locator("#offline")).to_be_hidden()
    assert sum("Sanity is at stake" in text for text in ana.texts()) == 1


def test_plain_http_on_another_host_name_joins_moves_copies_and_keeps_markup_as_text(server, phone):
    url = f"http://table.test:{server.port}"
    ana = phone().host(url, "far-apart", "<b>x</b>")
    assert not ana.page.evaluate("isSecureContext") and ana.invite().startswith(url)
    ana.tap("Copy")
    ana.sees("Copied")
    zoe = phone().join(ana.invite(), "Zoë 李 🎲 {{7*7}}")
    ana.move("Start the game")
    zoe.tab("Journal")
    zoe.page.get_by_label("Say something").fill("<img src=x onerror=alert(1)> [red]")
    zoe.move("Say")
    ana.tab("Journal")
    ana.sees("Zoë 李 🎲 {{7*7}}: <img src=x onerror=alert(1)> [red]", "#journal")
    ana.sees("<b>x</b> sits down.", "#journal")
    ana.page.goto(url)
    ana.sees("<b>x</b>’s table")
    ana.inspect("home")


def test_words_are_edited_and_erased_and_a_secret_is_shared_then_revealed(server, phone):
    ana, cy, ben = under_way(server, phone)
    roll(ana, cy)
    ben.tab("Binder")
    ben.unfold("Keep a quick secret")
    ben.page.get_by_label("A piece of backstory").fill("He enlisted under his brother’s name.")
    ben.move("Keep it secret")
    ben.unfold("Share with someone")
    ben.page.locator("#panel-binder").get_by_label("Ana", exact=True).check()
    ben.inspect("secrets")
    ben.move("Share")
    assert "brother" in ana.texts()[-1] and "brother" not in str(cy.texts())
    ben.move("Reveal to all")
    assert "brother" in cy.texts()[-1]
    ben.tab("Journal")
    ben.page.get_by_label("Say something").fill("Helo")
    ben.page.keyboard.press("Enter")
    ben.tap("Edit", "#journal li:has-text('Helo')")
    ben.page.locator("#words").fill("Hello")
    ben.move("Save")
    ben.sees("Hello (edited)")
    ben.inspect("journal")
    ben.tap("Edit", "#journal li:has-text('Hello')")
    ben.move("Erase", "#words-dialog")
    ben.sees("[erased]")
    ben.tap("Read rule 8")
    ben.sees("Highest against highest", "#rule-dialog")
    ben.inspect("rule")


def test_one_device_is_passed_round_and_a_seat_moves_to_another(server, phone):
    shared = phone().host(server.url, "far-apart", "Ana")
    shared.join(shared.invite(), "Ben")
    shared.follow("Pass on")
    shared.sees("Who has the device?")
    shared.inspect("pass")
    shared.follow("Ana")
    shared.tab("Table")
    shared.inspect("menu")
    shared.tap("Move to another device")
    shared.sees("Your private link")
    shared.inspect("link")
    other = phone()
    other.page.goto(shared.page.locator("#seat-link").input_value())
    other.page.get_by_label("Sign out every other device").check()
    other.tap("Play as Ana here")
    other.move("Start the game")
    shared.page.goto(other.page.url)
    shared.sees("you have no seat")
    shared.inspect("error")


def test_a_pack_is_uploaded_and_a_mistake_in_it_keeps_the_form(server, phone):
    ana, pack = phone(), 'format = 1\ngame = "far-apart"\nextends = true\n[[settings]]\nid = "ypres"\n{} = "Wipers"'

    def upload(key):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": pack.format(key).encode("utf-16")}
        ana.page.locator("#pack").set_input_files(file)
        ana.tap("Open the table")

    ana.page.goto(f"{server.url}/games/far-apart")
    ana.page.get_by_label("Your name").fill("Ana")
    ana.unfold("Options")
    upload("nme")
    ana.sees("Did you mean name?")
    ana.inspect("opening")
    upload("Name")
    ana.move("Add a bot")
    ana.move("Start the game")
    ana.sees("Wipers")
    here = ana.page.url
    for name, url in (("sheets", f"{here}/sheets"), ("rules", f"{server.url}/games/far-apart/rules")):
        ana.page.goto(url)
        ana.inspect(name)


@pytest.mark.parametrize("host_key", ["", "sesame"])
def test_a_table_that_has_finished_plays_again_together_with_its_veils(tmp_path, phone, host_key):
    table = Sitting("conspiracy", 2, lobby=True, mode="teams")
    for _ in range(3):
        table.do(A, "add_bot")
    table.do(B, "set_boundary", text="Spiders", kind="veil")
    table.do(A, "start")
    for _ in wander(table, Random(0), meddling=0):
        pass
    server, saved = Server(tmp_path / "again.db", host_key=host_key), archive.write(table.table, table.stored())
    try:
        ana, ben = phones = phone(), phone()
        seats = server.http.post("/api/archives", content=saved, headers={"x-host-key": host_key}).json()["seats"]
        for each, seat in zip(phones, seats, strict=True):
            each.page.goto(seat["link"])
            each.tap(f"Play as {seat['name']} here")
            each.sees("The end")
        ben.tap("Play again")
        if host_key:
            ben.sees("needs its host key")
            ben.inspect("again")
            ben.page.get_by_label("This server’s host key").fill(host_key)
            ben.tap("Play again")
        ben.sees("Scan to join")
        ana.tap("Play again")
        ana.sees("Spiders", ".lobby")
        ben.sees("Ana", ".lobby")
        ben.move("Start the game")
        ana.sees("Your dossier")
        assert [room.table.options["mode"] for room in server.registry.rooms.values()] == ["teams", "teams"]
    finally:
        server.stop()
