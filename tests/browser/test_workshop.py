import tomllib

from playwright.sync_api import expect

from crosscut.web import starters
from tests.support.phone import LAPTOP
from tests.support.servers import ROOT


def started(server, who):
    who.page.goto(server.url)
    who.follow("Make a game")
    who.tap("Start small")
    expect(who.page.locator("#ws-verdict")).to_have_text("Ready to play", timeout=60_000)
    return who


def downloaded(who):
    with who.page.expect_download() as saving:
        who.tap("Download")
    return saving.value.suggested_filename, saving.value.path().read_text(encoding="utf-8")


def test_a_designer_makes_a_game_in_forms_tries_it_and_opens_a_table(server, phone):
    ana = started(server, phone(LAPTOP))
    page = ana.page
    page.get_by_label("Name", exact=True).fill("Night Ferry")
    ana.sees("Night Ferry", "#ws-phone")

    ana.tap("The table", "#ws-sections")
    ana.unfold("Danger")
    page.get_by_label("Name in rules").fill("Rising water")
    page.keyboard.press("Enter")
    ana.sees("Rising water", "#ws-phone")

    ana.tap("Moves", "#ws-sections")
    ana.tap("Add a move")
    page.keyboard.type("Bail out\n")
    roll = page.get_by_label("Dice: roll", exact=True)
    roll.fill("d8 + me.skil")
    ana.sees("Moves › Bail out › Dice", "#ws-notes")
    roll.fill("d8 +")
    ana.tap("me.skill", ".ws-names")
    expect(page.locator(".ws-odds[data-move=bail_out] tbody tr").nth(2)).to_contain_text("50%")
    ana.inspect("workshop")

    ana.tap("Take a risk", "#ws-phone")
    ana.sees("Round 2", "#ws-phone")
    ana.tap("Playtest")
    ana.sees("Never worth it", "#ws-results")
    ana.inspect("workshop-playtest")

    with page.expect_popup() as lab:
        ana.tap("Open it in the Lab")
    expect(lab.value.locator("main")).to_contain_text("Night Ferry")
    lab.value.close()

    page.reload()
    ana.sees("Bail out", "#ws-odds")
    name, text = downloaded(ana)
    assert name == "night-ferry.toml" and tomllib.loads(text)["aim"] == "progress - rising_water"
    ana.tap("Open a table")
    page.get_by_label("Your name").fill("Ana")
    ana.tap("Open the table")
    page.wait_for_selector("body[data-live]")
    ana.move("Add a bot")
    ana.move("Start")
    ana.sees("Bail out", "#a-board")


def test_on_a_phone_a_mistake_leads_to_its_line_and_nothing_typed_offline_is_lost(server, phone):
    ben = started(server, phone())
    page = ben.page
    ben.tap("Text", ".ws-tabs-left")
    box = page.get_by_label("The game’s file")
    good = box.input_value().replace("[sheet]", "# Mine\n[sheet]")
    box.fill(good.replace("min = 0, max = 3", "min = 0 max = 3"))
    ben.tap("Line 9", "#ws-notes")
    assert box.evaluate("box => box.value.slice(box.selectionStart)").startswith("skill =")
    ben.inspect("workshop-text")
    box.fill(good)
    ben.sees("Ready to play")

    ben.tap("Forms")
    page.route("**/workshop/check", lambda route: route.abort())
    page.get_by_label("Pitch").fill("Written in a tunnel.")
    ben.sees("Your draft is safe")
    page.reload()
    page.unroute("**/workshop/check")
    expect(page.get_by_label("Pitch")).to_have_value("Written in a tunnel.")

    ben.tap("Endings", "#ws-sections")
    ben.unfold("ruin")
    ben.tap("Remove: ruin")
    expect(page.locator("#ws-form summary")).to_have_count(1)
    ben.tap("Undo")
    expect(page.locator("#ws-form summary")).to_have_count(2)
    assert downloaded(ben)[1] == good.replace('danger"\n', 'danger"\npitch = "Written in a tunnel."\n', 1)

    ben.follow("your other drafts")
    ben.sees("My game", "#drafts")
    ben.inspect("workshop-door")


def test_a_file_is_brought_from_the_home_page_and_its_mistake_is_named(server, phone, tmp_path):
    cy = phone()
    cy.page.goto(server.url)
    cy.follow("Bring a file")
    text = server.http.get("/workshop/starters/blank").json()["text"]
    for typed in (text.replace("me.skill", "me.skil"), text):
        (tmp_path / "game.toml").write_text(typed)
        cy.page.get_by_label("Your name").fill("Cy")
        cy.page.get_by_label("The game’s file").set_input_files(tmp_path / "game.toml")
        cy.tap("Open the table")
        if typed != text:
            cy.sees("See line 16", ".alert")
            cy.inspect("bring-a-file")
    cy.page.wait_for_selector("body[data-live]")
    cy.sees("My game")


_OPEN_EVERYTHING = """async () => {
  const said = [];
  for (const id of [...document.querySelectorAll("#ws-sections button")].map((tab) => tab.id)) {
    document.getElementById(id).click();
    for (let closed; (closed = [...document.querySelectorAll("#ws-form details:not([open])")]).length; ) {
      const filled = closed.map((fold) => new Promise((done) => fold.addEventListener("toggle", done)));
      for (const fold of closed) fold.open = true;
      await Promise.all(filled);
    }
    said.push(document.getElementById("ws-form").innerText);
  }
  return said.join();
}"""
_ODD = """format = 1
game = "homebrew"
Pitch = "Keys are forgiven."
seats = 3
phases = [1, { name = [] }]
endings = { when = 1 }
[sheet]
a = [1]
b = { start = { x = 1 }, colour = "red" }
[moves.go]
dice = "d6"
ask.x = 5
outcomes = [[], { then = "go", add = { constructor = [1] } }]
"""


def test_every_key_of_a_large_game_has_a_form_and_odd_ones_are_owned_up_to(server, phone, tmp_path):
    dee = phone(LAPTOP)
    (tmp_path / "odd.toml").write_text(_ODD)
    for path, odd in ((ROOT / "tests" / "games" / "homebrew" / "salt_run.toml", False), (tmp_path / "odd.toml", True)):
        dee.page.goto(f"{server.url}/workshop")
        dee.page.get_by_label("A file of your own").set_input_files(path)
        expect(dee.page.get_by_label("Pitch")).not_to_have_value("", timeout=60_000)
        assert ("the forms cannot show" in dee.page.evaluate(_OPEN_EVERYTHING)) == odd


def test_a_ready_game_is_hosted_from_the_home_page_with_its_own_rules(server, phone):
    name = tomllib.loads(min(starters.FOLDER.glob("*.toml")).read_text(encoding="utf-8"))["name"]
    eli = phone()
    eli.page.goto(server.url)
    eli.inspect("home")
    eli.follow(f"Host {name}")
    eli.inspect("ready-game")
    eli.follow("Read the rules")
    expect(eli.page.locator("h1")).to_contain_text(name)
    eli.page.go_back()
    eli.page.get_by_label("Your name").fill("Eli")
    eli.tap("Open the table")
    eli.page.wait_for_selector("body[data-live]")
    eli.tab("Rules")
    eli.sees(name, "#panel-rules")


def test_a_tables_rules_go_to_the_workshop_and_come_back_changed(server, phone, tmp_path):
    seat = server.host("homebrew", pack=starters.text_of("unredeemed"))
    ana = phone(LAPTOP).sit(server, seat)
    ana.follow("Prepare your own story")
    prepare = ana.page.url
    ana.inspect("prepare-homebrew")
    ana.tap("Open them in the workshop")
    expect(ana.page.locator("#ws-verdict")).to_have_text("Ready to play", timeout=60_000)
    name = ana.page.get_by_label("Name", exact=True)
    expect(name).to_have_value("Unredeemed")
    name.fill("Night Ferry")
    ana.sees("Night Ferry", "#ws-phone")
    (changed := tmp_path / "changed.toml").write_text(downloaded(ana)[1], encoding="utf-8")

    ana.page.goto(prepare)
    ana.page.get_by_label("Load a pack").set_input_files(changed)
    ana.tap("Replace mine")
    ana.sees("Loaded changed.toml")
    assert server.registry.rooms[seat.table].table.pack.name == "Night Ferry"
    assert ana.page.goto(f"{prepare}/entry?section=endings").status == 404
