"""A GM and two players tell a story that is in no pack: the bees have left, and something is in the cider works."""

from tests.games.earth_resists.test_in_browser import FOUNDERS
from tests.games.earth_resists.war import opening
from tests.support.phone import LAPTOP


def fill(phone, summary, button, **answers):
    phone.unfold(summary)
    for name, text in answers.items():
        phone.page.locator(f"#a-board details[open] [name={name}]:visible").last.fill(text)
    phone.move(button)


def test_an_evening_of_the_groups_own_is_told_by_its_chronicle(server, phone):
    ana = phone(LAPTOP).host(server.url, "earth-resists", "Ana")
    ben, cy = (phone().join(ana.invite(), name) for name in ("Ben", "Cy"))
    server.dice.load(*FOUNDERS, *opening(1, 1, 1))
    ana.move("Start the game")

    fill(ana, "Draw up a map", "Draw up a map", name="The Cider Works")
    fill(ana, "Change Target", "Keep the changes", name="Press House", look="Every vat was humming one note.")
    mission = {"briefing": "Every bee in the county had flown to one shed.", "won": "The swarm went home."}
    fill(ana, "Change the mission", "Keep the changes", goal="Free the queen", **mission)
    ana.sees("Every vat was humming one note.", ".map-prose")
    life = {"look": "Smells of smoke and wax", "town": "Prince Edward County", "ties": "Forty hives and a niece"}
    fill(ben, "Make them your own", "Save", name="Odile Marsh", **life)

    ben.move("home region of Odile Marsh")
    cy.unfold("Choose another kind of case")
    cy.page.get_by_label("Research").check()
    cy.move("Reconnaissance")
    ana.unfold("Use another map or case")
    ana.page.locator("select[name=map]").select_option("-1")
    case = {"own_case": "The Waggle Dance", "briefing": "A schoolgirl had filmed bees dancing in base nine."}
    fill(ana, "Improvise a case", "Begin the missions", **case)

    ben.write("They are only frightened. Nobody swat anything.")
    ben.move("Press House")
    cy.move("Press House")

    def idea(player, words, *faces):
        player.page.get_by_label("What is your idea?").fill(words)
        server.dice.load(*faces)
        player.move("By Force")

    idea(ben, "I chalk the dance on the gym floor and walk it myself.", 6, 5)
    ana.sees("turn up?")
    ana.write("The steps were an address, and it was not on Earth.")
    ana.move("Stay with the agents")
    cy.sees("What is your idea?")
    cy.inspect("earth-own-idea")
    idea(cy, "I make the observatory point its dish there.", 6, 5)
    ana.move("Stay with the agents")
    ben.write("I dance a wrong address back at them.")
    ben.move("Something else")
    ana.page.get_by_label("or what is at stake").fill("Something up there is watching your feet.")
    ana.inspect("earth-own-ruling")
    server.dice.load(6, 6, 2, 1, 1, 1, 6, 6, 1, 1)
    ana.page.get_by_label("Force").first.check()
    ana.move("Roll for it")
    cy.sees("Jar of dusk", ".r-finds")

    ana.page.locator("[name=target][value='3']").check()
    ana.write("The lid of the biggest vat stood up on three legs.")
    server.dice.load(1, 1, 6, 6, 6)
    ana.move("Under fire")
    cy.sees("Replace them?")
    cy.move("Send nobody")
    fill(cy, "Say a few words", "Add it to the memorial", text="Carried the smoker the whole way, and never lit it.")
    cy.sees("never lit it", ".r-memorial")
    cy.inspect("earth-own-memorial", "#a-board")

    ana.tab("Table")
    ana.unfold("End a mission")
    ana.page.get_by_label("It is a success").check()
    ana.move("End a mission")
    ben.sees("Who makes the call?")
    ben.write("I will ring them. Then I am going to go and tell the bees.")
    ben.move("Say it")

    ben.page.goto(f"{ben.page.url}/chronicle")
    story = ben.page.locator(".chronicle").inner_text()
    beats = (
        "flown to one shed",
        "Nobody swat anything",
        "humming one note",
        "stood up on three legs",
        "The swarm went home",
        "dancing in base nine",
        "walk it myself",
        "not on Earth",
        "a wrong address",
        "watching your feet",
        "came away with the jar of dusk",
        "tell the bees",
        "never lit it",
        "Odile Marsh, of Prince Edward County. Smells of smoke and wax",
    )
    assert sorted(beats, key=story.index) == list(beats)
