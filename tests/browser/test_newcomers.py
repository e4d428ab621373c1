"""What someone who has read nothing meets first."""

import pytest
from playwright.sync_api import expect

from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.web import starters
from tests.binder.photos import pictured, plain
from tests.support.servers import until
from tests.support.stage import FULL_HD

READY = [packs.read(path.read_bytes(), GAMES)[1] for path in sorted(starters.FOLDER.glob("*.toml"))]
SHELF = [game for game in GAMES.values() if not game.pack_is_rules]
SHELF += [GAMES[starters.GAME].for_pack(pack) for pack in READY]
LIT = "#a-board form[data-carries] :is(.primary, .usual):enabled:visible, [data-asks] .free"


def has_rolled(server):
    [room] = server.registry.rooms.values()
    return any(each.line.hands and each.author == "s1" and each.seq for each in room.table.journal.entries)


@pytest.mark.parametrize("game", [game for game in SHELF if game.has_dice], ids=lambda game: game.name)
def test_tapping_whatever_is_lit_rolls_your_dice_within_six_taps_of_the_home_page(server, phone, game):
    guest, taps = phone().try_it(server.url, game.name), 1
    while not has_rolled(server):
        assert taps < 6
        until(lambda: guest.page.locator("#a-status [data-yours], #go-on:not([hidden])").count())
        if (go_on := guest.page.locator("#go-on button")).is_visible():
            go_on.tap()
        else:
            with guest.page.expect_response("**/move"):
                guest.page.locator(LIT).first.tap()
        guest.page.wait_for_function("() => !document.querySelector('form[aria-busy]')")
        taps += 1
    print(game.name, taps)
    assert taps > 1


def test_a_move_that_is_below_the_screen_has_a_sign_that_leads_to_it(server, phone):
    ana, _ = server.table("Ana", "Ben")
    ana.do("start")
    guest = phone({"width": 390, "height": 400}).sit(server, ana)
    form, sign = guest.page.locator("#a-board form[data-carries]").first, guest.page.locator("#to-move")
    expect(sign).to_be_visible()
    guest.inspect("signpost")
    sign.tap()
    expect(form).to_be_in_viewport()
    expect(sign).to_be_hidden()
    ana.post(next(offer["id"] for offer in ana.view()["offers"] if offer["kind"] == "play")).raise_for_status()
    guest.sees("Waiting for Ben")
    guest.page.locator("#panel-board").evaluate("panel => panel.scrollTo(0, 0)")
    expect(sign).to_be_hidden()


def test_a_shown_card_heads_the_board_until_it_is_put_away_and_a_private_one_is_covered(server, phone):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    ana.do("start")
    bell = pictured(ana, "The ferry bell", plain("blue", (400, 300)), face="Green with salt.", back="It is cracked.")
    guest, other = phone().sit(server, ben), phone().sit(server, cy)
    ana.post("show_card", {"card": bell["id"]}).raise_for_status()
    for each in (guest, other):
        each.sees("Green with salt.", "#a-scene")
        assert "cracked" not in each.page.content()
    guest.inspect("card-shown")
    guest.tap("Put away")
    expect(guest.reload().page.locator("[data-shown]")).to_be_hidden()

    key = pictured(ana, "A key", plain(), face="Still wet.")
    ana.post("show_card", {"card": key["id"], "seat": ben.id}).raise_for_status()
    guest.sees("Ana shows you a card")
    assert "Still wet" not in guest.page.inner_text("#a-scene")
    guest.uncover("#a-scene")
    guest.tap("A key", "#a-scene")
    guest.sees("Still wet.", "#a-pages")
    assert "A key" not in other.reload().page.content()


def test_a_tv_joins_by_showing_a_code_that_a_seat_scans_once(server, phone):
    ana = phone().host(server.url, "far-apart", "Ana")
    ana.unfold("Put it on a TV")
    ana.sees(f"{server.url.removeprefix('http://')}/tv")
    tv = phone(FULL_HD)
    tv.page.goto(server.url)
    tv.follow("Show a table on this TV")
    tv.inspect("tv-code")
    scanned = f"{server.url}/tv/{tv.page.locator('#tv').get_attribute('data-code')}"

    stranger = phone()
    stranger.page.goto(scanned)
    stranger.sees("This browser has no seat")
    [table] = server.registry.rooms
    assert server.http.post(scanned, data={"table": table}).status_code == 404
    assert server.http.post(f"{scanned}/invite").json() == {"invite": None}

    ana.page.goto(scanned)
    ana.inspect("tv-scanned")
    ana.tap("Show Ana’s table")
    tv.sees("Scan to join")
    assert tv.page.url.endswith("/screen")
    ana.sees("At the table")
    assert server.http.post(f"{scanned}/invite").json() == {"invite": None}


def test_a_guest_is_told_that_they_are_in_and_the_game_waits_for_options_to_be_saved(server, phone):
    ana = phone().host(server.url, "conspiracy", "Ana")
    ana.sees("invite the others", "#a-status")
    ben = phone().join(ana.invite(), "Ben")
    expect(ben.page.get_by_role("heading", name="You’re in, Ben")).to_be_in_viewport()
    ben.inspect("lobby-guest")
    for _ in range(3):
        ana.move("Add a bot")
    expect(ana.page.get_by_role("button", name="Start the game")).to_be_enabled()
    ana.unfold("Change the options")
    ana.page.get_by_label("The Last Crossing").check()
    ana.sees("Save the options, and then start")
    expect(ana.page.get_by_role("button", name="Start the game")).to_be_hidden()
    expect(ana.page.get_by_role("button", name="Save the options")).to_be_in_viewport()
    ana.move("Save the options")
    ana.move("Start the game")
    ben.sees("The Last Crossing", "#a-board")


def test_by_post_the_invite_says_so_and_conspiracys_deal_is_there_for_the_first_choice(server, phone):
    ana = phone()
    ana.page.goto(f"{server.url}/games/conspiracy")
    ana.page.get_by_label("Your name").fill("Ana")
    ana.unfold("Options")
    ana.page.get_by_label("Play by post").check()
    ana.tap("Open the table")
    ana.sees("Send this link")
    ana.sees("Tell me when it is my move")
    assert "played by post" in server.http.get(ana.invite()).text
    for _ in range(4):
        ana.move("Add a bot")
    ana.move("Start the game")
    ana.sees("An avalanche has closed the pass", "#a-board")
    ana.sees("It says who you are")
    expect(ana.page.get_by_text("Where do you search?")).to_be_hidden()
    ana.inspect("post-deal")
    ana.tap("Open my dossier")
    ana.sees("You want", ".papers")
    ana.reload().move("The library")
    ana.uncover(".desk")
    ana.move("Show nothing")
    ana.sees("You may have changed sides")
    expect(ana.page.locator(".desk")).to_be_hidden()
    ana.tap("Open my dossier")
    ana.sees("Dusk, day 1")
    expect(ana.page.locator(".desk")).to_be_visible()


def test_a_scene_sends_its_writer_to_make_its_place_and_back_and_can_then_be_played_first(server, phone):
    ana = phone().host(server.url, "way-of-the-earth", "Ana")
    server.join(ana.invite().rpartition("/")[2], "Ben")
    ana.follow("Prepare your own story")
    ana.follow("Write a new one: Scenes")
    ana.page.get_by_label("Title", exact=True).fill("No Ferryman")
    ana.page.get_by_label("Purpose").select_option(index=1)
    expect(ana.page.get_by_label("Movement")).to_be_hidden()
    ana.inspect("prepare-scene")
    ana.follow("Write your own under Spaces")
    for blank in ana.page.locator("#prep-fields :required:visible:is(textarea, input:not([type]))").all():
        blank.fill("The ferry")
    with ana.page.expect_navigation():
        ana.tap("Save")
    expect(ana.page.get_by_label("Title", exact=True)).to_have_value("No Ferryman")
    ana.page.get_by_label("Where", exact=True).first.select_option(label="The ferry")
    ana.tap("Save")
    ana.sees("Ours are played first")
    ana.inspect("prepare-only-mine")
    ana.tap("Play only mine")
    ana.sees("Your own story is chosen")
    ana.follow("Back to the table")
    ana.move("Start the game")
    ana.sees("No Ferryman", "#a-board .primary")


def test_at_an_ordinary_table_nothing_is_said_of_the_post(server, phone):
    guest = phone().try_it(server.url, "Conspiracy")
    guest.tap("Open my dossier")
    guest.move("I have read it")
    guest.sees("Where do you search?")
    assert not [
        words for words in ("avalanche", "Open my dossier", "Tell me when") if words in guest.page.inner_text("main")
    ]
