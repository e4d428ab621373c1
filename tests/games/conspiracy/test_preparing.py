"""A pack that changes at the table."""

from msgspec.structs import replace

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.step import Step
from crosscut.games.conspiracy.casting import cannot_deal
from tests.games.conspiracy.stacked import GAME, SNOW, Evening
from tests.support.sitting import A, B

PACK = packs.built_in(GAME)
THAW = replace(SNOW, id="thaw", name="The Thaw", characters=SNOW.characters[::-1])


def redealt(state, **args):
    step = Step(state, A, SeededDice(0))
    match.play(GAME, step, next(o for o in GAME.corrections(GAME.view(state, A)) if o.move == "redeal"), args)
    return step.state


def test_nothing_changes_under_a_deal_and_the_next_deal_has_it_all():
    table = Evening()
    table.day()
    rewritten = replace(THAW, id="snow")
    state = GAME.with_pack(table.state, replace(PACK, days=1, scenarios=(rewritten, *PACK.scenarios[1:], THAW)))
    assert replace(GAME.view(state, B), titles=()) == replace(table.view(B), titles=())
    assert (redealt(state).scenario, redealt(state).days) == (rewritten, 1)
    assert redealt(state, scenario="thaw").scenario == THAW


def test_a_fresh_deal_can_change_the_scenario_and_keeps_it_by_default():
    table = Evening()
    table.agree(A, "redeal", scenario="tide")
    assert table.state.scenario.id == table.offer(B, "redeal").default()["scenario"] == "tide"
    assert PACK.scenarios[2].opening in table.chronicle(B)


def test_a_fresh_deal_offers_only_scenarios_with_a_cast_for_this_table():
    small = replace(THAW, characters=SNOW.characters[:5])
    state = GAME.with_pack(Evening().state, replace(PACK, scenarios=(*PACK.scenarios, small)))
    assert [title.id for title in GAME.view(state, A).titles] == ["snow", "crossing", "tide"]
    assert cannot_deal(small, "teams", 5).endswith("Its cast needs 1 more who begins against the life.")


def test_a_scenario_with_no_morning_reports_tells_the_night_plainly_and_asks_for_more():
    bare = 'format = 1\ngame = "conspiracy"\nextends = true\n[[scenarios]]\nid = "snow"\nlife = { quiet = [] }'
    table = Evening("teams", pack=bare)
    table.night()
    assert "The night was quiet at the bedroom door." in table.chronicle(B)
    assert table.offer(B, "tell_morning").field("words").label == "How did the night pass at the bedroom door?"
