from playwright.sync_api import expect

from tests.games.homebrew.files import LAST_LAMP, SALT_RUN, read


def seated(server, phone, text, *names):
    seats = server.table(*names, game="homebrew", pack=text)
    return seats, [phone().sit(server, seat) for seat in seats]


def test_two_keepers_bring_the_last_lamp_to_dawn(server, phone):
    _, (ana, ben) = seated(server, phone, LAST_LAMP.replace("light >= 8", "light >= 2"), "Ana", "Ben")
    server.dice.load(2, 1)
    ana.move("Start the game")
    ana.sees("hit 28% · cost 44% · miss 28%")
    expect(ana.page.get_by_text("You cannot swim.")).to_be_hidden()
    ana.inspect("homebrew-first-move")
    ana.uncover("#a-board")
    ana.sees("You cannot swim.")
    assert "You cannot swim." not in ben.page.content()
    server.dice.load(5, 4)
    ana.write("I climb out on the gallery with a wet blanket.")
    ana.move("Nerve")
    ben.sees("Ana holds the light.", "#a-board")
    ben.inspect("homebrew-result")
    server.dice.load(3, 4)
    ben.move("Craft")
    ana.sees("Dawn", ".hb-finale")
    ana.inspect("homebrew-dawn")
    ana.tab("Rules")
    ana.sees("Only when your Harm is under 3.")
    ana.inspect("homebrew-rules")
    assert ana.errors == ben.errors == []


def test_smugglers_are_made_helped_and_put_on_the_spot(server, phone):
    seats, (gm, ben, cy) = seated(server, phone, SALT_RUN, "Ana", "Ben", "Cy")
    gm.move("Start the game")
    ben.sees("Who is Ben?")
    ben.inspect("homebrew-playbooks")
    ben.move("The Guide")
    ben.page.get_by_label("Name", exact=True).locator("visible=true").fill("Old Marrable")
    ben.page.get_by_label("Looks").fill("Eel-skin coat, and one good eye")
    ben.inspect("homebrew-making")
    ben.move("Make your character")
    seats[2].do("choose_playbook")
    seats[2].do("make_character", name="Nan Sallow")

    ben.sees("clean 17% · messy 33% · bad 50%", "#a-board form")
    ben.page.get_by_role("radio", name="Hardy").check()
    ben.page.get_by_role("radio", name="Yes").check()
    ben.page.locator(".hb-bears").get_by_role("radio", name="Nan Sallow").check()
    expect(ben.page.locator(".hb-way:visible")).to_have_text(["clean 52% · messy 42% · bad 6%"])
    ben.inspect("homebrew-odds")
    ben.move("Press on")
    cy.sees("Help Old Marrable?")
    server.dice.load(1, 5, 2, 4)
    cy.move("Help")
    ben.sees("You are seen")
    ben.inspect("homebrew-choice")
    ben.move("You are seen")
    server.dice.load(6)
    cy.move("Press on")
    gm.sees("Put someone on the spot")
    gm.inspect("homebrew-gm")
    gm.move("Nan Sallow", ".hb-desk")
    server.dice.load(6, 1)
    cy.move("Endure")
    ben.sees("Who follows it?", ".hb-card")
    ben.inspect("homebrew-card")
    assert gm.errors == ben.errors == cy.errors == []


def add(who, summary, name, kind=None, **typed):
    who.unfold(summary)
    form = who.page.locator(".hb-building details[open]").last
    form.get_by_label("What is it called?").fill(name)
    if kind:
        form.get_by_role("radio", name=kind).check()
    for label, text in typed.items():
        form.get_by_label(label).fill(text)
    who.move(summary)
    who.sees(name, "#a-board")


def test_two_friends_make_an_open_table_their_own_and_save_it(server, phone):
    ana = phone().host(server.url, "homebrew", "Ana")
    ben = phone().join(ana.invite(), "Ben")
    ana.move("Start the game")
    ben.sees("Make it your game")
    ben.inspect("open-table-empty")
    server.dice.load(17)
    ben.move("d20")
    ana.sees("17", ".hb-latest")
    add(ana, "Add to every sheet", "Wits")
    add(ben, "Add to every sheet", "Harm", "A track")
    add(ana, "Add to the table", "The tide", "A clock")
    add(ben, "Add a roll", "Take a risk", Dice="2d6 + wits", Results="10+ hit, 7-9 cost, miss")
    ben.move("More Wits")
    ben.sees("hit 28% · cost 44% · miss 28%")
    ben.move("More Harm")
    ben.inspect("open-table-sheet")
    ana.move("More The tide")
    server.dice.load(4, 4)
    ben.move("Take a risk")
    ana.sees("Cost", ".hb-latest")
    ana.inspect("open-table-played")
    with ben.page.expect_download() as saved:
        ben.page.get_by_role("link", name="Save this game as a file").tap()
    assert read(saved.value.path().read_text("utf-8")).shared["the_tide"].show == "clock"
    assert ana.errors == ben.errors == []
