import re

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.binder.photos import saved
from tests.support.phone import LAPTOP

PEOPLE = {
    "Mother Ashka": "Keeps the ferry house. She lays a cup for [[Tomas]] every night.",
    "Tomas": "Her son, a pilot on the reach. Missing since the spring tide.",
    "Harbourmaster Oyelaran": "Counts every barrel twice.",
    "Pim": "Nine years old, and sells eels.",
    "Sister Veld": "Rings the fog bell at [[The Drowned Chapel]].",
    "Captain Irke": "Has not paid her crew since winter.",
    "Old Marrow": "Remembers the last flood.",
    "The Assessor": "Arrived on Tuesday, with no luggage.",
}
PLACES = ("The Ferry House", "The Drowned Chapel", "Eel Market", "The Salt Stairs")
RUMOURS = "2d6 Rumour\n2-5 The bell rang by itself\n6-8 Irke’s hold is full of wet earth\n9-12 A lamp under water"


def chart():
    image = Image.new("RGB", (1600, 1100), "#e9dcb8")
    pen = ImageDraw.Draw(image)
    pen.line([(0, 800), (500, 600), (900, 700), (1600, 250)], "#6f9fb5", 170, "curve")
    for name, (x, y) in zip(PLACES, [(300, 420), (1150, 800), (750, 330), (1250, 150)], strict=True):
        pen.ellipse((x - 18, y - 18, x + 18, y + 18), "#7a2e1d")
        pen.text((x, y + 55), name, "#3a2c1a", anchor="mm", font_size=48)
    return {"name": "reach.png", "mimeType": "image/png", "buffer": saved(image)}


def write(guest, title, kind, face="", back="", picture=None):
    guest.unfold("New card")
    form = guest.page.locator("[data-move=write_card]")
    for name, text in (("title", title), ("face", face), ("back", back)):
        form.locator(f"[name={name}]").fill(text)
    form.get_by_label(kind, exact=True).check()
    if picture:
        form.locator("[type=file]").set_input_files(picture)
        form.get_by_label("What the picture shows").fill("The river, with four landings")
        guest.inspect("binder-writing", ".side")
    guest.move("Keep this card")
    guest.sees(title, "#a-shelf")


def look_up(guest, title):
    """In two taps, from anywhere."""
    guest.tab("Binder")
    guest.tap(title, "#a-shelf")
    guest.sees(title, "#a-pages h2")


def card_id(seat, title):
    return next(card["id"] for card in seat.get("/binder").json()["cards"] if card["title"] == title)


def test_an_evening_is_prepared_alone_and_each_thing_is_two_taps_away_in_play(server, phone):
    gm = phone(LAPTOP).host(server.url, "way-of-the-earth", "Ana")
    gm.tab("Binder")
    for name, face in PEOPLE.items():
        write(gm, name, "Person", face, "He took the Assessor’s coin." if name == "Tomas" else "")
    for name in PLACES:
        write(gm, name, "Place")
    write(gm, "Chart of the reach", "Clue", picture=chart())
    write(gm, "Tea at the ferry", "Scene", "Rain. [[Mother Ashka]] pours, and **nobody** names [[Tomas]].")
    write(gm, "Low tide", "Scene", "The chapel door stands clear of the water.")
    for title, text in (("Rumours", RUMOURS), ("Flotsam", "- a boot\n- 1d4 candles\n- a pilot’s whistle")):
        gm.unfold("New list")
        gm.page.locator("[data-move=write_list] [name=title]").fill(title)
        gm.page.locator("[data-move=write_list] [name=text]").fill(text)
        gm.move("Keep this list")
    gm.sees("Flotsam", "#a-shelf")
    gm.inspect("binder-shelf", ".side")

    ben, screen = phone().join(invite := gm.invite(), "Ben"), phone(LAPTOP).watch(invite)
    gm.move("Start")
    ben.tab("Binder")
    ben.sees("Each is yours alone until you show it")
    ben.tab("Play")

    look_up(gm, "Mother Ashka")
    gm.move("Show the table")
    ben.tap("Open", ".latest")
    ben.sees("lays a cup for Tomas")
    expect(ben.page.locator("#a-pages a")).to_have_count(0)
    gm.page.locator("#a-pages").get_by_role("link", name="Tomas").tap()
    gm.sees("Its back")
    assert "coin" not in gm.page.inner_text("body")
    gm.uncover("#a-pages")
    gm.unfold("More")
    gm.unfold("Add a clock")
    gm.page.get_by_label("What it counts").fill("The tide turns")
    gm.move("Add a clock")
    gm.move("More: The tide turns")
    expect(gm.page.get_by_role("img", name="1 of 6")).to_be_visible()
    gm.inspect("binder-card", ".side")

    for scene in ("Low tide", "Tea at the ferry"):
        look_up(gm, scene)
        gm.move("Lay it on the table")
    ben.tab("Play")
    for guest, place in ((ben, "#a-scene"), (screen, "#rest")):
        guest.sees("pours, and nobody names Tomas", place)
        expect(guest.page.locator(f"{place} .in-it")).to_have_text([re.compile("Mother Ashka")])
    ben.inspect("binder-scene")
    ben.move("Cut to Low tide")
    screen.sees("The chapel door", "#rest")

    look_up(gm, "Chart of the reach")
    gm.move("Show the table")
    look_up(ben, "Chart of the reach")
    ben.inspect("binder-picture", ".side")
    ben.tap("Enlarge")
    ben.tap("Zoom in")
    large = ben.page.locator("#picture-dialog img")
    expect(large).to_have_js_property("naturalWidth", 1600)
    assert large.bounding_box()["width"] == 780
    ben.inspect("binder-zoomed", "#picture-dialog")
    ben.tap("Close")

    gm.tab("Binder")
    gm.move("Roll and show", "#shelf-lists .listed:has-text('Rumours')")
    gm.sees("Ana rolls on Rumours", "#a-shelf")
    ben.sees("Ana rolls on Rumours", "#latest")
    look_up(gm, "Flotsam")
    gm.unfold("As a deck")
    gm.move("Draw")
    gm.sees("2 left")
    gm.inspect("binder-list", ".side")

    for guest, found in (
        (gm, ["Tomas", "Mother Ashka", "Tea at the ferry"]),
        (ben, ["Mother Ashka", "Tea at the ferry"]),
    ):
        guest.tab("Binder")
        guest.page.get_by_role("searchbox").fill("tomas")
        expect(guest.page.locator(".found button bdi")).to_have_text(found)
    gm.inspect("binder-search", ".side")
    ben.page.goto(f"{ben.page.url}/chronicle")
    expect(ben.page.locator("h3")).to_contain_text(["Low tide", "Tea at the ferry", "Low tide"])


def test_an_unsent_change_to_a_card_outlasts_pushes_other_cards_and_a_reload(server, phone):
    seat, ben = server.table("Ana", "Ben")
    seat.do("write_card", title="Pim", face="Knows [[Old Marrow]].")
    seat.do("write_card", title="Old Marrow")
    ana = phone().sit(server, seat)
    look_up(ana, "Pim")
    ana.unfold("Change it")
    (back := ana.page.locator("#a-pages [name=back]:visible")).fill("She has the whist")
    ben.do("write_card", title="A lamp")
    ben.do("show_card", card=card_id(ben, "A lamp"))
    ana.sees("A lamp", "#latest")
    expect(back).to_be_focused()
    ana.page.locator("#a-pages").get_by_role("link", name="Old Marrow").tap()
    ana.sees("Old Marrow", "#a-pages h2")
    ana.tap("Back")
    expect(back).to_have_value("She has the whist")
    ana.reload().tab("Binder")
    ana.sees("Pim", "#a-pages h2")
    expect(back).to_have_value("She has the whist")
    ana.move("Save", "#a-pages")
    assert seat.get("/binder").json()["cards"][0]["back"] == "She has the whist"
    ana.unfold("More")
    ana.move("Throw it away")
    ana.sees("Old Marrow", "#a-shelf")
    expect(ana.page.locator("#a-shelf")).not_to_contain_text("Pim")


def test_a_cards_text_stays_text(server, phone):
    seat, _ = server.table("Ana", "Ben")
    face = "<img src=x onerror=alert(1)> ![far](http://example.test/a.png) [run](javascript:alert(1)) [[<b>x</b>]]"
    seat.do("write_card", title="<b>x</b>", face=face)
    ana = phone().sit(server, seat)
    look_up(ana, "<b>x</b>")
    side = ana.page.locator(".side-of")
    expect(side).to_contain_text("<img src=x onerror=alert(1)>")
    expect(side.locator("img, b, [href^=javascript]")).to_have_count(0)
    expect(side.locator("[data-entry]")).to_have_text("<b>x</b>")


def test_files_come_in_each_with_its_answer_and_the_binder_goes_out(server, phone):
    ana = phone().host(server.url, "team-play", "Ana")
    ana.tab("Binder")
    ana.unfold("Files")
    files = {"notes.md": b"# Pim\nSells eels.\n\n# Old Marrow\nRemembers.", "broken.json": b'{"name": '}
    sent = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    ana.page.get_by_label("Bring in a file").set_input_files(sent)
    ana.sees("notes.md: added 2 cards.")
    expect(ana.page.locator("#brought .alert")).to_contain_text("broken.json")
    ana.sees("Old Marrow", "#a-shelf")
    ana.inspect("binder-files", ".side")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Save my cards").tap()
    assert b"Sells eels." in download.value.path().read_bytes()


def test_a_name_on_the_board_starts_its_card_and_then_opens_it(server, phone):
    ana = phone().host(server.url, "way-of-the-earth", "Ana")
    server.join(ana.invite().rpartition("/")[2], "Ben")
    ana.move("Start")
    name = (button := ana.page.locator("#a-board .to-card:visible").first).get_attribute("data-card")
    button.tap()
    expect(ana.page.locator("[data-move=write_card] [name=title]")).to_have_value(name)
    ana.page.locator("[data-move=write_card] [name=face]").fill("Walks with a limp.")
    ana.move("Keep this card")
    ana.tab("Play")
    button.tap()
    ana.sees("Walks with a limp.", "#a-pages")
