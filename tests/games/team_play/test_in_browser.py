from playwright.sync_api import expect

from tests.support.phone import LAPTOP


def act(server, player, who, move, faces):
    player.move(f"Take {who}", ".r-rack")
    server.dice.load(*faces)
    player.move(move, ".r-desk")


def ammo(player, id, left):
    expect(player.page.locator(f"#tag-{id} .rounds")).to_have_attribute("aria-label", f"Ammo: {left} of 3")


def test_three_players_run_eight_from_the_pool_through_cover_me_to_a_new_move(server, phone):
    gm = phone(LAPTOP).host(server.url, "team-play", "Ana")
    ben, cy, dee = (phone().join(gm.invite(), name) for name in ("Ben", "Cy", "Dee"))
    gm.move("Start the game")
    ben.sees("One of you picks for the team")
    ben.inspect("team-play-base")
    ben.move("Medic!")
    gm.move("The Drowned Exchange")
    ben.sees("Tap someone to act")
    expect(ben.page.locator(".pool .dog-tag")).to_have_count(8)

    # Both have tapped before the server hears of either.
    taps = []
    for each in (ben, cy):
        each.page.route("**/move", lambda route: taps.append(route), times=1)
        with each.page.expect_request("**/move"):
            each.tap("Take Okoro")
        each.page.evaluate("0")
    taps[0].continue_()
    ben.sees("What does Okoro do?")
    taps[1].continue_()
    cy.sees("Ben picked up that sheet first.")
    dee.sees("With Ben")
    cy.inspect("team-play-grab")

    ben.move("Cover Me!")
    for each, best in ((cy, "Bruna"), (dee, "Yun")):
        expect(each.page.locator(".slot .primary")).to_have_accessible_name(f"{best}: Pay 1 Ammo. 83% to hit")
        expect(each.page.locator(".slot .primary")).to_be_in_viewport()
    server.dice.load(6, 4)
    cy.move("Bruna: Pay 1 Ammo")
    dee.sees("+2 Hold", "#slot-1")
    dee.inspect("team-play-answering")
    server.dice.load(1, 2)
    dee.move("Stitch: Take the −1")
    server.dice.load(3, 3)
    dee.move("Yun: Take the −1")
    gm.sees("Miss", "#slot-2")
    ben.move("Go with 3 Hold")
    ben.move("+1 Forward", ".call .picks")
    ben.sees("2 Hold", ".hold")
    ben.inspect("team-play-spending")
    ben.move("Spend 2 Hold")
    ben.sees("+1 Forward × 2", ".bought")
    server.dice.load(4, 4)
    ben.move("Push On")
    cy.sees("Okoro, Push On: success")
    cy.sees("2 steps gained")
    ben.sees("Now Okoro acts")
    server.dice.load(5, 4)
    ben.move("Push On")
    ammo(cy, 1, 2)
    ammo(cy, 6, 3)
    gm.sees("Stitch missed")
    gm.inspect("team-play-gm")
    gm.move("Rattle them")
    ben.sees("Stitch +1 Stress")
    ben.sees("Bruna −1 Ammo")

    gm.move("Next: The flooded arcade")
    act(server, cy, "Magpie", "Push On", [6, 6])
    act(server, dee, "Magpie", "Push On", [6, 6])
    gm.move("Next: The strongroom")
    for each in (ben, cy, dee):
        act(server, each, "Wick", "Push On", [5, 5])
    gm.move("Next: The water gate")
    act(server, ben, "Bruna", "Tollman", [3, 3])
    ammo(ben, 1, 1)
    ben.page.reload()
    ammo(ben, 1, 1)
    for each in (cy, dee, ben, cy, dee):
        act(server, each, "Wick" if each is cy else "Dial", "Frag Out", [6, 6])
    gm.move("The job is done")
    gm.page.get_by_label("The review").fill("Dry feet all round.")
    gm.move("4 of 5")
    dee.sees("You have earned a team move")
    dee.move("Enter the Room")
    cy.sees("Enter the Room (−2)", ".r-team")
    cy.sees("4th of 6")
    gm.inspect("team-play-rated")
    gm.move("End the campaign")
    cy.follow("Read the chronicle")
    cy.sees("“Cover Me!” called Okoro.")
    cy.sees("Dry feet all round.")
    cy.inspect("team-play-chronicle")


def test_a_gm_runs_a_mission_of_their_own_for_a_player_with_a_character_and_a_token(server, phone):
    gm = phone().host(server.url, "team-play", "Ana", staffing="spare", token=True, squad=4)
    ben = phone().join(gm.invite(), "Ben")
    gm.move("Start the game")
    ben.move("Withdrawal")
    gm.unfold("Make up a foe")
    gm.page.get_by_role("textbox", name="Foe").fill("Brakeman")
    gm.move("Make up a foe")
    gm.unfold("Run a mission of your own")
    gm.page.get_by_label("Mission", exact=True).fill("The <b>Salt</b> Train")
    gm.move("Run a mission of your own")
    gm.page.locator("#a-board").get_by_label("Scene", exact=True).fill("The siding")
    gm.page.get_by_label("Goal", exact=True).fill("Uncouple the wagon")
    gm.page.get_by_role("combobox", name="Foes").select_option(label="Brakeman")
    gm.inspect("team-play-own")
    gm.move("Begin the scene")
    gm.unfold("Deal Harm")
    gm.move("Deal Harm")
    for text in ("The <b>Salt</b> Train", "Brakeman 2", "You have the token", "Push On: Uncouple the wagon"):
        ben.sees(text, "#a-board")
    expect(ben.page.locator("#tag-0 .harm")).to_have_attribute("aria-label", "Harm: 1 of 6")

    ben.unfold("Team sheet")
    ben.unfold("Scrip, from Auntie Bell")
    amount = ben.page.locator("#amount-4")
    expect(amount).to_have_value("1200")
    amount.fill("700")
    ben.unfold("Standing answer")
    ben.inspect("team-play-ledger")
    ben.move("Write it down")
    gm.unfold("Team sheet")
    gm.sees("Scrip, from Auntie Bell: 700")


def test_a_standing_answer_fills_the_panel_with_no_tap_while_the_gm_types(server, phone):
    gm = phone().host(server.url, "team-play", "Ana", staffing="own")
    ben, cy = (phone().join(gm.invite(), name) for name in ("Ben", "Cy"))
    gm.move("Start the game")
    ben.move("Incoming")
    gm.move("The Drowned Exchange")
    cy.unfold("Standing answer")
    cy.move("Pay Ammo")
    cy.sees("Pay Ammo", "#d-standing > summary")
    gm.unfold("Frame a scene of your own")
    gm.page.get_by_label("What they see").fill("Fog")
    server.dice.load(5, 5)
    ben.move("Cover Me!")
    expect(gm.page.locator(".call")).to_be_attached()
    gm.page.keyboard.type(" and lamps")
    expect(gm.page.get_by_label("What they see")).to_have_value("Fog and lamps")
    ben.sees("Cy, standing", "#slot-1")
    ben.sees("Spend 2 Hold")


def test_one_person_can_try_it_with_a_bot_gm(server, phone):
    guest = phone().try_it(server.url, "Team Play")
    guest.move("Incoming")
    guest.sees("The tram bridge", ".r-scene")
    guest.move("Take Okoro")
    guest.move("Cover Me!")
    expect(guest.page.locator(".slot.filled")).to_have_count(2)
    guest.sees("give the word")
