"""An evening of a scenario that the host writes in the browser, told in the players' words."""

from pathlib import Path

from playwright.sync_api import expect

from crosscut.engine import packs
from crosscut.games import GAMES
from tests.games.conspiracy.stacked import deal_faces
from tests.games.conspiracy.test_in_browser import name_watches, read, show_nothing
from tests.games.conspiracy.typing_in import type_in

LONG_DARK = packs.read(Path(__file__).with_name("long_dark.toml").read_bytes(), GAMES)[1].scenarios[-1]
CAST = ("dogs", "pilot", "radio", "cook", "assistant")


def defaults(seats, move, **args):
    for seat in seats:
        seat.do(move, **args)


def offer_bargain(player, to, gives, asks, note):
    player.uncover(".r-bargains")
    form = player.page.locator("[data-move=offer_bargain]")
    form.get_by_label(to, exact=True).check()
    form.get_by_label("I will").select_option(label=gives)
    form.get_by_label("if you will").select_option(label=asks)
    form.get_by_label("A note").fill(note)


def test_a_bargain_is_struck_and_broken_in_a_scenario_of_ones_own(server, phone):
    seats = server.table("Ana", "Ben", "Cy", "Dee", "Eli", game="conspiracy")
    ana, ben, cy = (phone().sit(server, seat) for seat in seats[:3])
    ana.follow("Prepare your own story")
    ana.follow("Write a new one: Scenarios")
    type_in(ana.page, LONG_DARK)
    for button in ("Save", "Play this: The Long Dark"):
        with ana.page.expect_navigation():
            ana.tap(button)
    ana.follow("Back to the table")
    ana.page.wait_for_selector("body[data-live]")
    server.dice.load(*deal_faces("beliefs", CAST, ("rope", "cable", "draft"), LONG_DARK))
    ana.move("Start the game")
    read(ana)
    defaults(seats[1:], "ready")

    ana.write("The dogs would not go near the professor today. Dogs know things.")
    ana.move("Say it")
    server.dice.load(1)
    ana.write("I am only looking for batteries.")
    ana.move("The radio hut")
    defaults(seats[1:], "search", place=2)
    show_nothing(ana)
    defaults(seats[1:], "show")
    defaults(seats, "ready")

    ana.sees("Who stands watch?")
    before = cy.page.inner_text("#panel-board")
    offer_bargain(ana, "Ben", "back you for the cold store", "back me for the bunk room", "Ask me no questions.")
    ana.inspect("conspiracy-bargain-offer", ".r-bargains")
    ana.move("Make the offer")
    ben.sees("a note for you")
    assert "Ask me no questions" not in ben.page.inner_text("body")
    ben.uncover(".r-bargains")
    ben.sees("Ana will back you for the cold store.")
    ben.page.get_by_label("A reply").fill("I never do.")
    ben.inspect("conspiracy-bargain-answer", ".r-bargains")
    ben.move("Shake on it")
    ana.sees("Agreed", ".slip")
    assert cy.page.inner_text("#panel-board") == before
    seats[0].do("propose", life=[seats[0].id, seats[3].id], fortune=[seats[1].id, seats[3].id])
    seats[2].do("offer_bargain", to=seats[1].id, gives="note", asks="guard-fortune", words="I can get you a radio.")
    seats[1].do("answer_bargain")

    for night, leader in enumerate(seats[:3], 1):
        if night == 2:
            cy.unfold("Tell what happened")
            cy.page.get_by_label("Someone struck at the bunk room").fill("Her stove pipe was packed with dog hair.")
            cy.inspect("conspiracy-morning", ".r-morning")
            cy.move("Tell it this way")
            ben.sees("packed with dog hair", ".corridor")
            cy.write("Which of you has been in my room?", voice="Professor Sollis")
            cy.move("Say it")
            for move in ("search", "show", "ready"):
                defaults(seats, move, **({"place": 2} if move == "search" else {}))
            name_watches(ben, "Ana", "Dee")
            ben.write("Dogs shed. It proves nothing.")
            ben.move("Put it to the vote")
        elif night == 3:
            watch = [seats[at].id for at in (0, 1, 3)]
            leader.do("propose", life=watch, fortune=watch)
        defaults(seats, "ballot")
        for seat in seats:
            for offer in seat.view()["offers"]:
                if offer["id"].startswith("watch:"):
                    seat.post(offer["id"], {"act": offer["fields"][0]["options"][-1]["value"]}).raise_for_status()

    ben.sees("Ben had promised Cy to guard the cold store, and broke that promise.", ".timeline")
    ben.inspect("conspiracy-promises")
    ben.move("It was broken")
    expect(ben.page.get_by_text("Only Ben can say")).to_be_hidden()
    ana.write("For Anders.")
    ana.move("Say it")
    cy.follow("Read the chronicle")
    story = cy.page.inner_text("main")
    told = [
        "Ana the dog handler",
        "Dogs know things.",
        "because of the cut rope",
        "Ask me no questions.",
        "I never do.",
        "Ana had struck at the bunk room.",
        "packed with dog hair",
        "Ana had promised to back Ben for the cold store, and did.",
        "Cy had promised Ben to do as the note says, and broke that promise.",
        "Which of you has been in my room?",
        "Dogs shed.",
        "For Anders.",
    ]
    assert [story.index(each) for each in told] == sorted(story.index(each) for each in told)
    assert "batteries" not in story
