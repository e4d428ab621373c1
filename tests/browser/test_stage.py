"""The stage's guarantees, in a browser."""

import re
from itertools import islice, pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from crosscut.conformance import sitting
from crosscut.conformance.playing import default_move
from crosscut.games import GAMES
from tests.binder.photos import plain
from tests.support.playing import wander
from tests.support.sitting import A, Sitting
from tests.support.stage import FULL_HD, HD, WiredStage, cues, feed

SPEECH = "I never meant to come back, but the letter was in your handwriting. " * 25 + "W" * 200
# Classes that change only a colour, or a small drawing.
SAME_SHAPE = {"good", "mixed", "bad", "lit", "dim", "on", "out", "front", "home", "frail", "unfit", "pondering", "used"}
SAME_SHAPE |= {"fogged", "covered", "risk", "alien", "eyes", "ping", "heat-", "notes", "short", "many", "wordy"}
OUR_GAMES = "far-apart", "conspiracy", "team-play", "earth-resists", "way-of-the-earth"


def different_stages(table):
    """From the lobby to the end, each frame whose moment or standing has a set of classes that is new."""
    frame, standing, seen = feed(table), {"areas": {}}, set()

    def fresh(html):
        classes = frozenset(re.sub(r"\d", "", " ".join(re.findall(r'class="([^"]*)"', html))).split()) - SAME_SHAPE
        return classes not in seen and not seen.add(classes)

    def look():
        sent = frame()
        standing.update(areas=standing["areas"] | sent.get("areas", {}), mood=sent.get("mood", standing.get("mood")))
        if fresh(standing["areas"]["rest"]) | fresh(standing["areas"]["strip"]):
            yield standing
        yield from (standing | {"moves": [{"n": 1, "moments": [cue]}]} for cue in cues(sent) if fresh(cue["html"]))

    yield from look()
    table.do(A, "start")
    for _ in islice(wander(table, Random(2), meddling=0.03, words=SPEECH[:390]), 120):
        yield from look()
    while not table.state.over:
        default_move(table, table.waiting())
        yield from look()
    table.do(A, "say", text=SPEECH, voice="W" * 80)
    table.do(A, "roll", expression="20d6+20d100")
    yield from look()


@pytest.mark.parametrize("game", OUR_GAMES)
def test_a_whole_game_at_a_full_table_of_long_names_can_be_read_from_a_sofa(server, phone, monkeypatch, game):
    monkeypatch.setattr(
        sitting, "NAMES", [f"{name} Featherstonehaugh-{'W' * 30} the Younger" for name in sitting.NAMES]
    )
    table = Sitting(game, GAMES[game].max_seats, lobby=True, **GAMES[game].trial.options)
    stage = WiredStage(phone(HD if OUR_GAMES.index(game) % 2 else FULL_HD), server, game)
    faults = [stage.show(frame) for frame in different_stages(table)]
    assert len(faults) > 15 and not [fault for found in faults for fault in found]


def move(n, *weights, seconds=8):
    html = '<article class="moment" data-kind="news">{} {}</article>'
    cued = [{"html": html.format(n, at), "weight": weight, "seconds": seconds} for at, weight in enumerate(weights)]
    return {"moves": [{"n": n, "moments": cued}]}


_WATCH = """([frames, apart]) => {
  const began = {};
  const watch = (ticks) => { for (; ticks > 0; ticks--) { wind(0.1); began[moment.textContent] ??= seconds; } };
  for (const frame of frames) { hear(frame); watch(apart * 10); }
  watch(600);
  delete began[""];
  return began;
}"""


@pytest.fixture
def stage(server, phone):
    wired = WiredStage(phone(HD), server, "team-play")
    wired.watch = lambda frames, apart: wired.page.evaluate(_WATCH, [frames, apart])
    return wired


def test_a_quick_run_of_moves_is_paced_and_the_slightest_are_passed_over(stage):
    began = stage.watch([move(n, 6 if n % 10 == 5 else 2) for n in range(1, 41)], 0.5)
    times = sorted(began.values())
    assert all(time - (int(name.split()[0]) - 1) * 0.5 <= 4.15 for name, time in began.items())
    assert all(later - earlier >= 1.75 for earlier, later in pairwise(times))
    assert {"5 0", "15 0", "25 0", "35 0", "40 0"} < began.keys() and len(began) < 20


def test_a_moment_keeps_its_time_unless_more_than_an_aside_is_waiting(stage):
    assert list(stage.watch([move(1, 3), move(2, 0)], 1)) == ["1 0"]
    began = stage.watch([move(3, 3), move(4, 3)], 1)
    assert 3 < began["4 0"] - began["3 0"] <= 5


def test_every_moment_of_one_great_move_is_shown_within_twelve_seconds(stage):
    began = stage.watch([move(1, 6, 6, 6, 6, 7)], 1)
    assert list(began) == [f"1 {at}" for at in range(5)] and began["1 4"] <= 12.1


def test_the_standing_facts_wait_for_the_moments_before_them_but_not_for_an_erasure(stage):
    stage.hear(move(1, 3))
    stage.hear(move(2, 3) | {"areas": {"strip": "Harm 2", "waiting": "Waiting for Cy"}})
    assert stage.page.locator("footer").text_content() == "Waiting for Cy"
    stage.hear({"gone": [2], "areas": {"strip": "Harm 1"}})
    assert stage.page.locator("#strip").text_content() == "Harm 1" and stage.moment() == "1 0"
    assert list(stage.watch([{}], 1)) == ["1 0"]


_MOVING = "() => document.getAnimations().length"
_COUNT_SOUNDS = """window.sounds = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };"""


def test_an_evening_from_the_lobby_to_an_x_card(server, phone):
    ana, ben = server.table("Ana", "Ben", game="team-play")
    tv = phone(FULL_HD)
    tv.page.add_init_script(_COUNT_SOUNDS)
    page = tv.watch(f"{server.url}/join/{ana.invite}").page
    assert page.url.endswith(f"/t/{ana.table}/screen") and page.locator(".qr").bounding_box()["height"] > 600
    server.join(ana.invite, "Cy")
    tv.sees("Cy", ".roster")
    tv.inspect("stage-lobby")
    ana.do("start")
    tv.sees("Lantern Company", "#moment")
    assert page.evaluate(_MOVING) == 0 and page.evaluate("sounds") == 0

    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => addEventListener("animationstart", (it) => (window[`saw ${it.animationName}`] = true))""")
    ben.do("roll", expression="2d6")
    page.wait_for_function("() => window['saw tumble']")
    assert page.evaluate("sounds") > 0

    picture = server.http.post(f"{ana.path}/pictures", content=plain(), headers=ana.headers).json()["picture"]
    ana.do("write_card", title="The cellar", face="Something drips.", picture=picture, alt="Wet steps")
    ana.do("lay_scene", card=ana.get("/binder").json()["cards"][0]["id"])
    page.wait_for_function("() => document.querySelector('#moment img[alt=\"Wet steps\"]')?.naturalWidth")
    ben.do("narrate", text="Still waiting its turn")
    ben.do("x_card")
    tv.sees("The X-card", "#curtain")
    assert not re.search("cellar|drips|Still waiting|pictures", page.content())
    ben.do("resume")
    tv.sees("Something drips.", "#rest")
    assert page.locator("#moment").text_content() == ""
