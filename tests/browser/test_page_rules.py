"""What every page guarantees, one example at a time."""

import re

import pytest
from playwright.sync_api import expect

from crosscut import limits
from tests.support.phone import LAPTOP
from tests.support.servers import until

COVER_ME = {"game": "team-play", "options": {"staffing": "own"}}


def at_war(server, phone, *size):
    """Ana is GM, and Ben has the browser."""
    seats = server.table("Ana", "Ben", "Cy")
    seats[0].do("start")
    for seat in seats:
        seat.do("muster")
    return *seats, phone(*size).sit(server, seats[1])


def on_a_mission(server, phone):
    seats = ana, ben, _ = server.table("Ana", "Ben", "Cy", **COVER_ME)
    ana.do("start")
    ben.do("learn")
    ana.do("brief")
    return *seats, phone().sit(server, ben)


def posts(guest):
    sent = []
    guest.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    return sent


def test_a_whisper_keeps_its_recipient_through_sending_and_reloading_and_is_never_given_one(server, phone):
    ana, _, cy, ben = at_war(server, phone)
    ben.tab("Journal")
    ben.sees("To everyone")
    ben.unfold("Whisper")
    box = ben.page.locator("#whisper-text")
    expect(ben.page.get_by_label("Say something")).to_be_hidden()
    expect(ben.page.locator("#d-whisper :checked")).to_have_count(0)
    bare = {"id": "a", "offer": "whisper", "form": {"text": ["psst"]}}
    assert ben.page.request.post(f"{ben.page.url}/move", data=bare).json() == {"detail": "To: choose who."}
    ben.page.locator("#d-whisper").get_by_label("Cy").check()
    box.fill("first")
    ben.move("Whisper")
    box.fill("second")
    ben.reload().tab("Journal")
    ben.sees(re.compile("Only to .Cy"))
    ben.inspect("whisper")
    ben.move("Whisper")
    assert cy.texts()[-2:] == ["Ben whispers to Cy: “first”", "Ben whispers to Cy: “second”"]
    box.fill("third")
    cy.do("leave")
    ben.sees("Choose who will hear")
    ben.tap("Whisper")
    expect(box).to_have_value("third")
    assert "whispers" not in str(ana.texts())


def test_a_voice_and_a_private_roll_last_and_the_roll_is_in_view(server, phone):
    ana, _, _, ben = at_war(server, phone)
    for n in range(30):
        ana.do("say", text=f"line {n}")
    ben.tab("Journal")
    ben.unfold("In character")
    ben.page.get_by_label("In character as").fill("Tom")
    for words in ("one", "two"):
        ben.page.get_by_label("Say something").fill(words)
        ben.move("Say")
    ben.unfold("Roll dice")
    ben.page.get_by_label("Only I see it").check()
    for dice in ("2d6", "3d6"):
        ben.reload().tab("Journal")
        ben.sees("Only you see the roll")
        ben.page.get_by_label("Dice", exact=True).fill(dice)
        ben.move("Roll dice")
        expect(ben.page.locator("#journal").get_by_text(f"rolls {dice} in private")).to_be_in_viewport()
    ben.inspect("private-roll")
    assert ana.texts()[-2:] == ["Tom (Ben): “one”", "Tom (Ben): “two”"]

    top = "document.getElementById('scroll').scrollTop"
    ben.page.evaluate(f"() => new Promise((done) => {{ {top} = 100; setTimeout(done, 200); }})")
    ben.tab("Rules")
    ana.do("say", text="meanwhile")
    ben.sees("meanwhile", "#latest")
    ben.tab("Journal")
    assert ben.page.evaluate(top) == 100


def test_each_x_card_reaches_someone_who_is_typing_and_leaves_a_trace(server, phone):
    ana, _, cy, ben = at_war(server, phone)
    ben.tab("Journal")
    ben.page.get_by_label("Say something").fill("and then")
    ana.do("x_card")
    ben.sees("The X-card.", "#x-card")
    expect(ben.page.get_by_label("Say something")).to_be_focused()
    ben.inspect("x-card-typing")
    ben.tap("Seen")
    ben.tap("Read rule")
    for _ in range(2):
        cy.post("x_card", id="one tap")
    ana.do("resume")
    ben.sees("The X-card, again.", "dialog[open]")
    expect(ben.page.locator("#journal .as-x-card")).to_have_count(2)


def test_an_x_card_whose_answer_was_lost_counts_once_on_a_node_that_never_saw_it(server, phone):
    ana, _, _, ben = at_war(server, phone)

    def lose_the_answer(route):
        route.fetch()
        server.stop()
        server.start()
        route.abort()

    ben.page.route("**/move", lose_the_answer, times=1)
    ben.move("X-card")
    assert sum("X-card" in text for text in ana.texts()) == 1


def test_a_space_bar_rolls_nothing_when_a_call_takes_the_form_away(server, phone):
    _, _, cy, ben = on_a_mission(server, phone)
    sent = posts(ben)
    ben.unfold("Take a Risk")
    ben.page.locator(".r-desk details[open] [name=words]").fill("I vault")
    cy.do("call")
    expect(ben.page.locator(".call")).to_be_attached()
    ben.page.keyboard.type(" the rail")
    expect(ben.page.locator(":focus")).to_have_value("I vault the rail")
    ben.sees("Your words are kept here")
    ben.inspect("stranded")
    ben.reload()
    expect(ben.page.locator("[data-own-left] textarea")).to_have_value("I vault the rail")
    ben.tap("Discard")
    expect(ben.page.locator("[data-own-left]")).to_have_count(0)
    assert not sent and ben.page.evaluate("document.activeElement.nodeName") != "BUTTON"


def test_a_half_written_line_is_not_sent_by_the_next_move(server, phone):
    ana, seat, _, ben = at_war(server, phone)
    seat.do("challenge")
    ana.do("pool")
    seat.do("roll_challenge")
    ben.unfold("Tell it your own way")
    ben.page.locator(".telling textarea:visible").fill("He never")
    ben.move("Not this time")
    assert "He never" not in str(ana.texts())
    expect(ben.page.locator("[name=text][id^=tell]:visible")).to_have_value("He never")


def test_the_second_half_of_a_double_tap_does_not_press_what_slid_under_it(server, phone):
    ana, _, _, ben = at_war(server, phone)
    # Asked in the page, as the button arrives: the test driver would wait for it to listen.
    listening = """() => new Promise((done) => new MutationObserver(() => {
      const button = document.querySelector("[data-move=roll_challenge] button");
      const box = button?.getBoundingClientRect();
      if (box) done(button.contains(document.elementFromPoint(box.x + 20, box.y + 20)));
    }).observe(document.body, { childList: true, subtree: true }))"""
    ben.move("Health", ".desk")
    ben.page.evaluate(f"() => {{ window.listening = ({listening})(); }}")
    ana.do("pool")
    assert ben.page.evaluate("window.listening") is False
    ben.move("Roll 3 against")


def test_a_double_tap_on_an_order_makes_one_character_act(server, phone):
    ana, seat = server.table("Ana", "Ben", game="earth-resists")
    for who, move in ((ana, "start"), (seat, "send_squad"), (seat, "send_agents"), (ana, "brief")):
        who.do(move)
    ben = phone().sit(server, seat)
    sent, button = posts(ben), ben.page.locator(".desk .lead-order .usual")
    button.scroll_into_view_if_needed()
    # Both halves go to whatever is at that spot, the second as soon as the next character's orders are there.
    ben.page.evaluate(
        """(button) => new Promise((done) => {
          const { x, y } = button.getBoundingClientRect(), tap = () => document.elementFromPoint(x + 9, y + 9).click();
          new MutationObserver((_, watch) => button.isConnected || (watch.disconnect(), tap(), done()))
            .observe(document.body, { childList: true, subtree: true });
          tap();
        })""",
        button.element_handle(),
    )
    ben.page.wait_for_function("() => !document.querySelector('form[aria-busy]')")
    assert len(sent) == 1


def test_a_new_scene_opens_at_its_heading_and_a_result_is_brought_into_view(server, phone):
    ana, _, _, ben = on_a_mission(server, phone)
    ben.page.set_viewport_size({"width": 390, "height": 560})
    ben.unfold("Team sheet")
    ben.page.locator("#d-standing").scroll_into_view_if_needed()
    expect(ben.page.locator(".r-scene h2")).not_to_be_in_viewport()
    ana.do("next_scene")
    expect(ben.page.locator(".r-scene h2")).to_be_in_viewport()
    ben.unfold("Take a Risk")
    ben.page.locator(".r-desk details[open] [name=words]").fill("I jump")
    ben.move("Craft")
    expect(ben.page.locator(".outcome", has_text="I jump")).to_be_in_viewport(ratio=0.9)


def test_an_edit_follows_its_subject_and_is_refused_once_if_overtaken(server, phone):
    _, _, cy, ben = on_a_mission(server, phone)
    ben.unfold("Team sheet")
    ben.unfold("Scrip, from Auntie Bell")
    amount = ben.page.locator("#amount-4")
    amount.fill("700")
    cy.do("change_item", item=4, amount=900)
    ben.sees("Auntie Bell: 900")
    ben.tap("Write it down")
    ben.sees("now 900")
    expect(amount).to_have_value("700")
    ben.inspect("overtaken")
    ben.move("Write it down")
    ben.sees("Auntie Bell: 700")


def test_a_correction_opens_on_the_values_of_whichever_subject_is_picked(server, phone):
    ana = server.host("conspiracy")
    while ana.offer("start")["blocked"]:
        ana.do("add_bot")
    ana.do("start")
    second = ana.offer("correct_tally")["fields"][0]["options"][1]
    ana.do("correct_tally", stake=second["value"], breaches=2, quiet=1)
    host = phone().sit(server, ana)
    host.tab("Table")
    host.unfold("Correct a tally")
    form = host.page.locator("[data-move=correct_tally]")
    expect(form.locator("[name=breaches]")).to_have_value("0")
    form.get_by_label(second["label"]).check()
    expect(form.locator("[name=breaches]")).to_have_value("2")
    form.locator("[name=quiet]").fill("2")
    host.move("Correct a tally")
    assert ana.offer("correct_tally")["fields"][0]["options"][1]["hint"] == "now 2 breaches, 2 quiet"


def test_with_a_bot_at_the_table_a_lost_mission_and_its_rating_each_wait_for_their_reader(server, phone):
    ana, _, _, ben = on_a_mission(server, phone)
    ana.do("add_bot")
    ana.do("end_mission", outcome="failure")
    ben.sees("The job is blown")
    ana.do("rate", rating=2)
    ana.do("brief")
    ana.do("say", text="onward")
    ben.sees("onward", "#latest")
    expect(ben.page.get_by_role("heading", name="The job is blown")).to_be_in_viewport()
    expect(ben.page.locator("#a-board form > fieldset:enabled")).to_have_count(0)
    ben.inspect("moment")
    ben.tap("Go on", "#go-on")
    expect(ben.page.locator(".r-base").get_by_label("2 of 5")).to_be_in_viewport()
    ben.tap("Go on", "#go-on")
    expect(ben.page.locator(".r-scene h2")).to_be_in_viewport()
    expect(ben.page.locator("#go-on")).to_be_hidden()
    expect(ben.page.locator("[data-move=standing_answer] button").first).to_be_enabled()


def test_undo_and_removal_say_what_and_whom_and_each_ending_has_a_truthful_page(server, phone):
    ana, _, cy, ben = at_war(server, phone)
    ben.move("Health", ".desk")
    ben.tap("Undo")
    ben.sees("Health is at stake", "#confirm-dialog")
    assert ben.page.evaluate("document.activeElement.nodeName") != "BUTTON"
    ben.tap("Cancel")
    host, third = phone().sit(server, ana), phone().sit(server, cy)
    host.tab("Table")
    host.unfold("Remove someone")
    host.page.locator("[data-move=remove_seat]").get_by_label("Cy").check()
    host.tap("Remove someone")
    host.sees("Remove someone: Cy", "#confirm-dialog")
    host.inspect("confirm")
    host.tap("Remove someone", "#confirm-dialog")
    third.sees("You are no longer at this table")
    third.inspect("removed")
    ben.tab("Table")
    for guest, move, page in ((ben, "Leave for good", "You have left"), (host, "Delete the table", "is deleted")):
        guest.tap(move)
        guest.tap(move, "#confirm-dialog")
        guest.sees(page, "h1")


def test_a_secret_is_covered_until_asked_for_and_again_after_looking_away(server, phone):
    _, seat, cy, ben = at_war(server, phone)
    seat.do("keep_secret", text="a borrowed name")
    cy.do("whisper", seat=seat.id, text="a borrowed name?")
    ben.sees("Something private")
    for tab, panel in (("Journal", "#journal"), ("Binder", "#panel-binder")) * 2:
        ben.tab(tab)
        assert "borrowed" not in ben.page.inner_text("body")
        expect(ben.page.locator(f"{panel} .cover:visible")).to_have_count(1)
        ben.uncover(panel)
        ben.sees("a borrowed name", panel)
    ben.inspect("uncovered")


def test_names_of_any_direction_or_length_keep_their_place(server, phone):
    _, noa, cy = server.table("W" * 80, "נועה", "Cy")
    guest = phone().sit(server, cy)
    assert guest.page.locator(".top").bounding_box()["height"] < 90
    noa.do("say", text="3 goblins at the gate")
    guest.tab("Journal")
    name, digit = guest.page.locator("#journal li", has_text="goblins").evaluate(
        """(li) => [".text", ".words"].map((part) => {
          const range = new Range(), text = document.createTreeWalker(li.querySelector(part), 4).nextNode();
          range.setStart(text, 0), range.setEnd(text, 1);
          return range.getBoundingClientRect().x;
        })"""
    )
    assert name < digit


def test_enter_sends_on_an_older_iphone_but_not_when_it_confirms_composed_text(server, phone):
    ana, ben = server.table("Ana", "Ben")
    guest = phone()
    guest.page.add_init_script("delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit")
    guest.sit(server, ben).tab("Journal")
    box = guest.page.get_by_label("Say something")
    box.fill("こんにちは")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert guest.page.locator("form[aria-busy]").count() == 0
    guest.page.keyboard.type("!\n")
    assert until(lambda: [text for text in ana.texts() if "Ben:" in text]) == ["Ben: “こんにちは!”"]


@pytest.mark.parametrize("failure", ["close", "hang"])
def test_the_table_goes_on_where_a_socket_cannot_open(server, phone, failure):
    ana, ben = server.table("Ana", "Ben")
    guest = phone().without_sockets(failure).sit(server, ben)
    ana.do("start")
    guest.move("Send them to war")
    ana.do("say", text="still with us?")
    guest.sees("still with us?", "#latest")


def test_a_page_past_the_limit_on_connections_names_it_and_carries_on_when_there_is_room(server, phone, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 1)
    ana, guest = server.host(), phone(LAPTOP)
    with ana.live():
        guest.sit(server, ana, wait=False).sees("The limit is 1 open connections")
    expect(guest.page.locator("#offline")).to_be_hidden()


def test_words_begun_just_after_ones_own_move_keep_their_place_when_someone_else_acts(server, phone):
    ana, seat, _, ben = at_war(server, phone)
    seat.do("challenge")
    ana.do("pool")
    ben.move("Roll")
    ben.unfold("Tell it your own way")
    box = ben.page.locator(".beat textarea").first
    box.fill("He carried the piano tuner across the")
    top = box.bounding_box()["y"]
    ana.do("x_card")
    ben.sees("The X-card.", "#x-card")
    assert box.bounding_box()["y"] == pytest.approx(top, abs=2)
