from playwright.sync_api import expect

from crosscut.engine import packs
from crosscut.games import GAMES
from tests.support.phone import LAPTOP, PHONE

GAME = "way-of-the-earth"


def choose(phone, label, within=".desk"):
    phone.page.locator(within).locator("label.chip:visible", has_text=label).first.tap()


def roll(server, player, button, faces, reading, risk=()):
    player.sees(button, ".desk")
    server.dice.load(*faces)
    player.move(button, ".desk")
    player.sees("Light?")
    server.dice.load(*risk)
    player.move(reading, ".r-assign")


def in_view(phone, selector):
    box = phone.page.locator(selector).locator("visible=true").first.bounding_box()
    board = phone.page.locator("#panel-board").bounding_box()
    return box["y"] >= board["y"] and box["y"] + box["height"] <= board["y"] + board["height"] + 1


def threaten(gm, foe, *names):
    gm.sees("Who acts for the enemy?")
    choose(gm, foe, ".r-enemy")
    for name in ("Ilun", "Sefa"):
        gm.page.locator(".r-enemy").get_by_role("checkbox", name=name).set_checked(name in names)


def test_an_ambush_a_round_hard_travel_a_weave_and_a_second_evening(server, phone):
    gm = phone().host(server.url, GAME, "Ana")
    ben, cy = (phone().join(gm.invite(), name) for name in ("Ben", "Cy"))
    gm.move("Start the game")
    gm.move("Open “The Empty Observatory”")
    ben.sees("What does Ilun do?")
    assert ben.page.viewport_size == PHONE and in_view(ben, ".desk .usual")
    roll(server, ben, "Shoulder the World", [2, 5], "Succeed, with innocence")
    cy.sees("Acted least: Sefa")
    gm.move("Secret")
    ben.sees("Under a loose tile", "#panel-board .thrown")
    gm.unfold("End the scene")
    gm.move("They prevail")
    gm.move("Take the break")

    gm.move("Open “Knives in the Salt Garden”")
    ben.sees("Strong call for the enemy")
    threaten(gm, "Roof Archer", "Ilun")
    gm.page.get_by_role("checkbox", name="It shows itself").uncheck()
    gm.inspect("way-ambush")
    gm.move("Make them save")
    roll(server, ben, "Roll Guile", [1, 2], "Fail, with guilt", risk=[1])
    ben.sees("Scar", ".mine")
    threaten(gm, "Tithe Knife", "Sefa")
    gm.move("Make them save")
    roll(server, cy, "Roll Might", [2, 2], "Fail, with guilt", risk=[1])
    gm.sees("The strong call is spent")
    gm.move("enemy opens")

    threaten(gm, "Censer Bearer", "Ilun", "Sefa")
    gm.move("Make them save")
    roll(server, ben, "Roll Spirit", [6, 5], "Succeed, with innocence")
    cy.sees("Roll Spirit")
    server.dice.load(5, 2)
    cy.move("Roll Spirit")
    cy.sees("Which die is Sefa’s Light?")
    cy.inspect("way-dilemma")
    cy.sees("The enemy gets the next call.", ".readings")
    cy.move("Succeed, with guilt")
    gm.sees("Who acts for the enemy?")
    ben.sees("The call is with the enemy")
    # The enemy held this call and the one before, so with no roll it passes.
    choose(gm, "Tithe Knife", ".r-enemy")
    gm.unfold("Act without a roll")
    gm.move("Act without a roll", ".r-enemy")
    ben.sees("The call is with the players")
    # The enemy held the one before this, so with no roll it stays.
    ben.sees("Acting without a roll would keep it")
    ben.unfold("Act without a roll")
    ben.move("Act without a roll")
    cy.sees("Called: Sefa. Acting without a roll would hand it over")
    for player in (ben, cy):
        assert "Roof Archer" not in player.page.content()
    cy.unfold("Borrowed Eyes")
    cy.move("Censer Bearer", ".do-channel")
    cy.sees("Roof Archer", ".ring")
    ben.sees("The call is with the enemy")
    assert "Roof Archer" not in ben.page.content()
    ben.tab("Journal")
    ben.sees("1 innocence to 1 guilt: a tie, which is guilt.")
    ben.tab("Play")

    gm.unfold("End the scene")
    gm.move("A setback")
    choose(gm, "Let them choose")
    gm.sees("If casual:", ".preview")
    gm.move("Take the break")
    cy.move("Hard travel")
    gm.move("Open “The Flats at Flood Tide”")
    cy.sees("Lethal", ".mine")
    gm.unfold("End the scene")
    gm.move("They prevail")
    gm.sees("Threads may be woven", ".preview")
    gm.move("Take the break")
    cy.move("Heal Sefa")
    cy.move("Not this time")
    expect(cy.page.locator(".mine .hurt")).to_have_count(0)
    ben.page.get_by_label("What do you ask for?").fill("A salter’s robe")
    roll(server, ben, "the Salt Caravans", [4, 1], "Succeed, with guilt")
    for text in ("1 debt, woven", "Scar", "used"):
        ben.sees(text, ".mine")

    gm.sees("A good place to stop")
    gm.move("End this session")
    ben.page.reload()
    ben.sees("Between sessions")
    gm.move("Begin session 2")
    gm.move("Open “Supper with the Warden”")
    ben.sees("A salter’s robe", ".features")
    choose(ben, "The scene itself")
    ben.sees("Shoulder the World", ".desk")
    expect(ben.page.locator(".mine .hurt, .mine .tag")).to_have_count(0)
    expect(ben.page.locator(".mine .threads")).not_to_contain_text("woven")


def test_a_gm_builds_a_campaign_of_their_own(server, phone):
    gm = phone(LAPTOP).host(server.url, GAME, "Ana", adventure="own", party="blank")
    ben = phone().join(gm.invite(), "Ben")
    gm.move("Start the game")

    def make(who, summary, button=None, **typed):
        who.unfold(summary)
        for name, value in typed.items():
            who.page.locator(f".drawer[open] [name={name}]:visible").fill(value)
        who.move(button or summary, ".drawer[open]")

    ben.page.locator(".r-naming [name=name]").fill("Zoë <b>")
    ben.move("Write the sheet")
    make(ben, "Add an ability", name="Cinder")
    choose(gm, "Factions", ".campaign")
    make(gm, "Make a faction", name="The Weavers")
    choose(gm, "Spaces", ".campaign")
    make(gm, "Make a space", name="The antechamber", features="marble pillars", spots="Door, Dais")
    gm.unfold("The antechamber")
    gm.page.locator(".campaign [name=features]:visible").fill("marble pillars, long tables")
    gm.inspect("way-campaign")
    gm.move("Save the change")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Save as a pack").tap()
    saved = packs.read(download.value.path().read_bytes(), GAMES)[1]
    assert (saved.party[0].name, saved.spaces[0].features) == ("Zoë <b>", ("marble pillars", "long tables"))
    assert ben.page.request.get(f"{ben.page.url}/pack.toml").status == 404
    assert gm.page.request.get(f"{gm.page.url}/pack.toml").ok
    choose(gm, "Martial conflict")
    gm.unfold("The space")
    choose(gm, "The antechamber")
    gm.move("Open the scene")
    make(gm, "Make a foe", name="Guard", count="2")
    ben.sees("Guard 2", ".ring")
    ben.sees("long tables")
    make(ben, "Add a detail", "Helps", text="Candles")
    gm.sees("Candles +1")
    choose(ben, "The scene itself")
    choose(ben, "Candles")
    roll(server, ben, "Cinder", [6, 6], "Succeed, with innocence")
    gm.sees("Zoë <b> succeeds")
    gm.unfold("Ease a limit")
    gm.move("Let Zoë <b> use Cinder again")
    choose(ben, "The scene itself")
    ben.sees("Cinder", ".desk")


def test_the_gm_moves_a_character_from_beside_the_space(server, phone):
    gm = phone().host(server.url, GAME, "Ana")
    ben = phone().join(gm.invite(), "Ben")
    gm.move("Start the game")
    gm.move("Open “The Empty Observatory”")
    gm.unfold("Move a character")
    gm.unfold("Move Ilun")
    to = gm.page.locator(".r-walking .taps button").first
    to.tap()
    expect(ben.page.locator("body")).to_contain_text("Ilun moves to")


def test_a_group_tells_a_story_of_its_own(server, phone):
    gm = phone(LAPTOP).host(server.url, GAME, "Ana", adventure="own")
    ben, cy = (phone().join(gm.invite(), name) for name in ("Ben", "Cy"))
    gm.move("Start the game")
    ben.unfold("Write their life story")
    ben.page.get_by_label("The first life").locator("visible=true").fill("I stood the night watch with her son Davi.")
    ben.move("Write their life story")

    gm.page.locator(".framing [name=title]").fill("Tea at the Dye Works")
    choose(gm, "Talk")
    gm.unfold("Who else is here")
    gm.page.locator(".framing [name=others]").fill("Mother Ashka: to hear how her son died")
    gm.write("Her hands were blue to the wrist. She had set out one cup too many.")
    gm.move("Open the scene")
    ben.sees("seems to want to hear how her son died")
    ben.sees("The Broken Gate asks: Who is being kept out here?")
    ben.sees("one cup too many", ".r-slate")
    assert in_view(ben, ".desk .usual")
    ben.inspect("way-talk")
    ben.page.locator(".omen label:visible").tap()
    ben.sees("Which order would Ilun refuse today?")

    cy.write("We only came about the ledger, mother.")
    roll(server, cy, "Spirit", [1, 2], "Fail, with guilt")
    gm.sees("What do the others say?")
    gm.write("You wore his colours. Were you with him?")
    gm.move("Make them answer")
    roll(server, ben, "Roll Spirit", [5, 6], "Succeed, with innocence")
    ben.sees("What is Ilun’s answer?")
    ben.write("I was. I should have come a year ago.")
    ben.tap("Say it")

    cy.sees("What does Sefa say?")
    cy.write("I pour the fourth cup, and let the water show her his face.")
    cy.move("Something else")
    gm.sees("Sefa tries something")
    gm.inspect("way-ruling")
    server.dice.load(5, 4)
    gm.move("Roll for it")
    cy.sees("Mother Ashka comes round a little", ".readings")
    cy.move("Succeed, with innocence", ".r-assign")

    choose(ben, "Offer what they want")
    ben.sees("Light 3+", ".ways")
    ben.write("He held the door so that the children could run. He was not afraid.")
    roll(server, ben, "Spirit", [3, 3], "Succeed, with guilt")
    cy.sees("won over", ".ring")
    gm.write("She washed the fourth cup herself, and gave them the key to the vats.")
    gm.move("They prevail")

    story = ben.page.request.get(f"{ben.page.url}/chronicle.md").text()
    told = [
        "I stood the night watch with her son Davi.",
        "## Tea at the Dye Works",
        "one cup too many",
        "seemed to want to hear how her son died",
        "**Sefa:** We only came about the ledger, mother.",
        "Mother Ashka was not moved.",
        "**Mother Ashka:** You wore his colours.",
        "**Ilun:** I was.",
        "**Sefa:** I pour the fourth cup",
        "It worked.",
        "**Ilun:** He held the door",
        "Mother Ashka was won over.",
        "the key to the vats",
    ]
    assert sorted(told, key=story.index) == told
