from playwright.sync_api import expect

from tests.games.homebrew.files import LAST_LAMP, SALT_RUN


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
