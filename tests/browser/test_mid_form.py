"""Each game is played by three seats, one of them always in the middle of a form while the others act."""

from random import Random

import pytest
from playwright.sync_api import expect

from crosscut.games import GAMES

ROUNDS, MOVES = 5, 4
WORDS = "half a thought"

# Opens a form that has a box for words, or failing that any with a choice: on the board, and one not yet tried.
OPEN_A_FORM = """(tried) => {
  const typed = "textarea, input:not([type])";
  const forms = [...document.querySelectorAll("#a-board form[data-offer]:has(> fieldset:enabled)")];
  const fresh = forms.filter((form) => !tried.includes(form.dataset.move));
  const form = fresh.find((each) => each.querySelector(typed)) ?? fresh.find((each) => each.querySelector(".chip"))
    ?? forms.find((each) => each.querySelector(typed));
  if (!form) return null;
  for (const fold of form.querySelectorAll("details")) fold.open = true;
  for (let part = form; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
    if (part.matches(".chip + .pane")) part.previousElementSibling.control.checked = true;
  }
  return [form.id, form.dataset.move];
}"""
IN_HAND = """() => {
  const control = document.activeElement, form = control.form;
  const told = (within) => within.innerText.includes("What you had chosen is no longer on offer");
  if (!form) return { focus: control.nodeName, toldOfLoss: control.matches("form") && told(control) };
  const fields = [...form.querySelectorAll("[name]:not(button, details, [type=hidden])")];
  const ticks = fields.filter((each) => ["radio", "checkbox"].includes(each.type));
  const pairs = (some) => some.map((each) => `${each.name}=${each.value}`);
  return {
    focus: [form.dataset.move, control.name, control.value, control.selectionStart, control.selectionEnd],
    usable: control.checkVisibility() && control.matches(":enabled"),
    values: pairs(fields.filter((each) => !ticks.includes(each) || each.checked)),
    audience: form.querySelector(".audience")?.textContent,
    top: control.getBoundingClientRect().top,
    toldOfLoss: told(form),
  };
}"""


def begin(writer, form):
    """Takes the last option of each choice, since a form that resets takes the first, then types."""
    for choice in form.locator(".chips:has([type=radio])").all():
        if choice.is_visible():
            choice.locator("input").last.click()
    boxes = form.locator(":is(textarea, input:not([type])):visible")
    if boxes.count():
        boxes.last.fill(WORDS)
        writer.page.keyboard.press("ArrowLeft")
    elif not form.locator("[type=radio]:visible").count():
        form.locator("[type=checkbox]:visible").last.click()


def begin_whisper(writer):
    writer.tab("Journal")
    writer.page.locator("#d-whisper").evaluate("fold => (fold.open = true)")
    begin(writer, writer.page.locator("#d-whisper form"))


def play_on(seats, random):
    """The writer's own turns are taken too, as from a second device, which takes its forms from under it."""
    for seat in random.sample(seats, len(seats)):
        view = seat.view()
        moves = [offer for offer in view["offers"] if offer["kind"] == "play" and not offer["blocked"]]
        if moves and any(each["seat"] == seat.id for each in view["waiting"]):
            seat.post(moves[0]["id"])
            return


def assert_undisturbed(writer, before, other):
    other.do("say", text=(mark := f"mark {len(other.journal())}."))
    expect(writer.page.locator("#journal")).to_contain_text(mark)
    now = writer.page.evaluate(IN_HAND)
    if now["focus"] == "FORM":
        # The very option that had the focus has gone.
        assert now["toldOfLoss"] and WORDS not in before["focus"]
        return
    assert now["focus"] == before["focus"] and now["usable"]
    assert now["audience"] == before["audience"]
    assert now["top"] == pytest.approx(before["top"], abs=2)
    lost = set(before["values"]) - set(now["values"])
    # A field may leave a form, and an option a choice, but no other option may take its place unannounced.
    taken = {each.partition("=")[0] for each in lost} & {each.partition("=")[0] for each in now["values"]}
    assert not lost or (not taken and now["toldOfLoss"]), lost


@pytest.mark.parametrize("writing", [0, 1], ids=["host", "guest"])
@pytest.mark.parametrize("game", GAMES)
def test_a_form_in_hand_is_left_alone_while_the_others_play(server, phone, game, writing):
    seats = server.table("Ana", "Ben", "Cy", game=game)
    host, other, random = seats[0], seats[2], Random(writing)
    while host.offer("start")["blocked"]:
        host.do("add_bot")
    host.do("start")
    writer, sent, tried = phone().sit(server, seats[writing]), [], []
    writer.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    for round in range(ROUNDS):
        found = writer.page.evaluate(OPEN_A_FORM, tried) if round != 1 else None
        if found:
            tried.append(found[1])
            begin(writer, writer.page.locator(f"#{found[0]}"))
        else:
            begin_whisper(writer)
        before = writer.page.evaluate(IN_HAND)
        for _ in range(MOVES):
            play_on(seats, random)
            assert_undisturbed(writer, before, other)
        if round < 2:
            for move in ("x_card", "resume"):
                other.do(move)
                assert_undisturbed(writer, before, other)
        writer.page.evaluate("sessionStorage.clear()")
        writer.reload()
    assert tried and not sent
