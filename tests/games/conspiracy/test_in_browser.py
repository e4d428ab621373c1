from playwright.sync_api import expect

from tests.games.conspiracy.stacked import deal_faces
from tests.support.phone import LAPTOP

TURN = "You now want Dr Varga dead."


def press(player):
    player.page.locator("[data-hold]").hover()
    player.page.mouse.down()


def read(player):
    player.tap("Open my dossier")
    player.move("I have read it")


def show_nothing(player):
    player.uncover(".desk")
    player.move("Show nothing")


def name_watches(leader, *names):
    leader.sees("Who stands watch?")
    for watch in leader.page.locator("[data-pick]").all():
        for name in names:
            watch.get_by_label(name).check()


def test_a_shown_fact_turns_one_of_five_players_who_then_kills_the_guest(server, phone):
    ana = phone().host(server.url, "conspiracy", "Ana")
    everyone = _, ben, cy, dee, eli = [ana, *(phone().join(ana.invite(), n) for n in ("Ben", "Cy", "Dee", "Eli"))]
    screen = phone(LAPTOP).watch(ana.invite())
    server.dice.load(*deal_faces())
    ana.move("Start the game")
    ben.sees("Open my dossier")
    expect(ben.page.get_by_text("The night porter")).to_be_hidden()
    expect(ben.page.get_by_text("I have read it")).to_be_hidden()
    ben.inspect("conspiracy-brief")
    press(ben)
    ben.sees("You want Dr Varga alive.")
    ben.page.mouse.up()
    expect(ben.page.get_by_text("The night porter")).to_be_hidden()
    for each in everyone:
        each.move("I have read it") if each is ben else read(each)

    ana.sees("Where do you search?")
    ana.inspect("conspiracy-search")
    server.dice.load(1, 1, 1, 1, 1)
    for each in everyone:
        each.move("The library" if each is ana else "The post room")
    ana.sees("What you found")
    assert "forty hostages" not in ana.page.inner_text("body")
    ana.inspect("conspiracy-covered")
    ana.uncover(".desk")
    ana.sees("forty hostages", ".desk")
    ana.inspect("conspiracy-show")
    ana.move("Ben", ".desk")
    expect(ana.page.locator(".desk .exhibit")).to_be_hidden()
    for each in everyone[1:]:
        show_nothing(each)

    for each in (ben, cy):
        each.sees("Every dossier has a new page")
    assert ben.page.inner_text("#panel-board") == cy.page.inner_text("#panel-board")
    ben.tap("Open my dossier")
    for words in (TURN, "Ana showed you alone", "forty hostages", "Pavel was nineteen", "Get onto the watch"):
        expect(ben.page.get_by_text(words).first).to_be_in_viewport()
    ben.inspect("conspiracy-turned")
    for each in everyone:
        each.move("I have read it") if each is ben else read(each)
    expect(ben.page.get_by_text(TURN)).to_be_hidden()

    for night, leader in enumerate((ana, ben, cy), 1):
        if night == 2:
            expect(cy.page.locator(".corridor").get_by_text("smelled of almonds")).to_be_in_viewport()
            for each in everyone:
                each.move("The chapel")
            for each in everyone:
                show_nothing(each)
            for each in everyone:
                read(each)
        # The leader is ticked already, and each name too many unticks the earliest.
        name_watches(leader, *{1: ("Ben",), 2: ("Ana", "Dee"), 3: ("Eli", "Ana", "Ben", "Dee")}[night])
        if night == 2:
            leader.inspect("conspiracy-plan")
        leader.move("Put it to the vote")
        for each in everyone:
            each.move("Reject" if each is eli else "Approve")
        for each in (ben, ana, dee)[: 2 + (night > 1)]:
            each.sees("You are on watch")
            if night == 2 and each is ben:
                ben.inspect("conspiracy-night")
                screen.inspect("conspiracy-screen")
            # Ana and Dee tap Strike as well, which for them is a guard.
            each.move("Strike", ".desk > form:has-text('The bedroom door')")
            each.move("Guard", ".desk > form:has-text('The strongroom')")
        # Later nights rush by, and the stage may hurry past them.
        if night == 1:
            screen.sees("a breach, with 1 strike", "#moment")

    screen.sees("Ben and Cy win.", "#moment")
    dee.sees("Ana showed Ben in private.", ".timeline")
    dee.inspect("conspiracy-end")
    dee.follow("Read the chronicle")
    dee.sees("Pavel was nineteen.")
    dee.inspect("conspiracy-chronicle")


def test_the_dossier_opens_by_a_held_key_or_finger_and_for_a_screen_reader(server, phone):
    guest = phone().try_it(server.url, "Conspiracy")
    page, papers, button = guest.page, guest.page.locator(".papers"), guest.page.locator("[data-hold]")
    button.focus()
    page.keyboard.down("Space")
    expect(papers).to_be_visible()
    page.keyboard.up("Space")
    expect(papers).to_be_hidden()

    box, touch = button.bounding_box(), guest.context.new_cdp_session(page)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}]}
    )
    expect(papers).to_be_visible()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(papers).to_be_hidden()

    guest.move("I have read it")
    guest.sees("Where do you search?")
    button.evaluate("button => button.click()")
    expect(papers).to_be_visible()
    guest.move("The library")
    guest.sees("What you found")
    expect(papers).to_be_visible()
    show_nothing(guest)
    guest.sees("A new page")
    expect(papers).to_be_hidden()
