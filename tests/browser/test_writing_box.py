from playwright.sync_api import expect

from tests.support.servers import until


def seated(server, phone, game="far-apart", names=("Ana", "Ben", "Cy")):
    seats = server.table(*names, game=game)
    seats[0].do("start")
    return *seats, phone().sit(server, seats[1])


def said_on(button):
    return button.evaluate("button => getComputedStyle(button, '::after').content")


def test_words_wait_through_pushes_and_reloads_and_then_go_once_with_a_move(server, phone):
    ana, _, cy, ben = seated(server, phone)
    box, button = ben.page.locator("#box-text"), ben.page.locator("[data-move=muster] .primary")
    assert said_on(button) == "none"
    ben.inspect("box-shut")
    button.evaluate("button => button.scrollIntoView({ block: 'end' })")
    ben.write("We met at the ferry.")
    expect(button).to_be_in_viewport(ratio=1)
    cy.do("muster")
    ben.reload()
    expect(box).to_have_value("We met at the ferry.")
    assert said_on(button) == '"with your words, to everyone"'
    ben.inspect("box-open")
    ben.move(button.inner_text())
    expect(box).to_have_value("")
    assert sum("We met at the ferry." in text for text in ana.texts()) == 1


def test_a_supporting_part_lasts_until_its_player_drops_it_and_is_then_one_tap_away(server, phone):
    ana, _, _, ben = seated(server, phone)
    ben.write("Mind the step.", voice="The ferryman")
    ben.sees("To everyone, as ⁨The ferryman⁩")
    ben.move("Say it")
    assert ana.texts()[-1] == "The ferryman (Ben): “Mind the step.”"
    expect(ben.reload().page.locator("#box-text")).to_have_attribute("placeholder", "Your words, as The ferryman")
    ben.write("I nod.")
    ben.tap("Ben", ".as-whom")
    ben.move("Say it")
    assert ana.texts()[-1] == "Ben: “I nod.”"
    ben.write("Fares, please.")
    ben.tap("The ferryman", ".as-whom")
    ben.move("Say it")
    assert ana.texts()[-1] == "The ferryman (Ben): “Fares, please.”"


def test_the_x_card_leaves_words_in_the_box_and_a_secret_move_says_who_will_hear(server, phone):
    ana, *_, ben = seated(server, phone, "conspiracy", ("Ana", "Ben", "Cy", "Dee", "Eli"))
    ben.write("I trust nobody.")
    ben.move("X-card")
    ana.do("resume")
    ben.tap("Seen")
    expect(ben.page.locator("#box-text")).to_have_value("I trust nobody.")
    ben.tap("Open my dossier")
    assert said_on(ben.page.get_by_role("button", name="I have read it")) == '"with your words, for you alone"'
    ben.move("I have read it")
    ben.page.wait_for_function("() => !document.querySelector('#box-text').value")
    assert "trust nobody" not in " ".join(ana.texts())


def test_the_gm_puts_house_rules_on_everyones_rules_tab(server, phone):
    gm, *_, ben = seated(server, phone)
    ana = phone().sit(server, gm)
    ana.tab("Rules")
    ana.unfold("Add house rules")
    ana.page.get_by_role("textbox", name="House rules").fill("- Letters are read aloud\n- Ties go to love")
    ana.move("Save the house rules")
    until(lambda: gm.view()["house_rules"])
    ben.tab("Rules")
    ben.sees("Ties go to love", "#panel-rules")
    ana.inspect("house-rules")


def test_something_else_goes_to_the_gm_on_one_card_and_the_answer_comes_back_to_the_board(server, phone):
    gm, player, other, ben = seated(server, phone)
    for seat in (gm, player, other):
        seat.do("muster")
    ana = phone().sit(server, gm)
    ben.tap("Something else")
    expect(ben.page.locator("#box-text")).to_be_focused()
    ben.write("I swap my boots for a pass home.")
    ben.inspect("attempt-written")
    ben.move("Something else")
    expect(ben.page.locator("#box-text")).to_have_value("")
    ana.sees("I swap my boots for a pass home.", ".ruling")
    ana.page.get_by_label("What happens, or what is at stake").fill("The sergeant is watching.")
    expect(ana.page.get_by_role("button", name="Roll for it")).to_be_in_viewport()
    ana.inspect("attempt-card")
    ana.move("Roll for it")
    expect(ben.page.locator(".r-verdict").get_by_text("The sergeant is watching.")).to_be_in_viewport()
    ben.inspect("attempt-answered")
