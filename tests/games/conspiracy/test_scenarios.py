from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from crosscut.engine import packs
from crosscut.errors import Gone, Invalid
from crosscut.games import GAMES
from crosscut.games.conspiracy.beliefs import believed, ruling_belief, wanted
from crosscut.games.conspiracy.pack import Belief, Fact
from tests.games.conspiracy.stacked import GAME, SNOW
from tests.support.servers import ROOT
from tests.support.sitting import Sitting

PACK = packs.built_in(GAME)


def edited(old, new):
    text = packs.built_in_text(GAME)
    assert old in text
    return text.replace(old, new, 1)


def warnings(scenario):
    return list(GAME.pack_warnings(replace(PACK, scenarios=(scenario,))))


def test_the_three_scenarios_are_full_and_have_no_dead_wood():
    assert len(PACK.scenarios) == 3
    assert not list(GAME.pack_warnings(PACK))
    for scenario in PACK.scenarios:
        turning = [belief for who in scenario.characters for belief in who.beliefs if belief.when]
        assert len(scenario.facts) >= 10
        assert len(turning) >= 8
        assert all(belief.why for belief in turning)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'when = ["order"]',
            'when = ["ordre"]',
            "scenarios[1].characters[1].beliefs[1].when: there is no fact “ordre”",
        ),
        ('discredits = ["will"]', 'discredits = ["wil"]', "facts[12].discredits: there is no fact “wil”"),
        ('discredits = ["will"]', 'discredits = ["typewriter"]', "“typewriter” exposes a forgery, so it cannot be one"),
        ('id = "ticket"', 'id = "order"', "scenarios[1].facts: the id “order” is used 2 times"),
        ('id = "ticket"', 'id = "nothing"', "facts[5].id: “nothing” will not do"),
        (
            'text = "No guest',
            'when = ["deed"], text = "No guest',
            "“The night porter” needs a last belief about the life",
        ),
        (
            'is handed back." },',
            'is handed back." }, { stake = "fortune", wants = "strike", when = ["will"], text = "Why not?" },',
            "about the fortune that waits on no facts. Move those that wait on facts up.",
        ),
        ('wants = "strike"', 'wants = "kill"', "beliefs[1].wants: must be protect or strike, not “kill”"),
        ("{ seats = [8, 10]", "{ seats = [8]", "watches: crossed has no sizes for 10 seats"),
        ("sizes = [2, 2, 3, 3, 3]", "sizes = [2, 2, 3, 3, 6]", "watches[1].sizes[5]"),
        ('"The wine cellar"', '"The library"', "places: the name “The library” is used 2 times"),
    ],
)
def test_a_mistake_is_refused_by_name(old, new, message):
    with pytest.raises(Invalid) as refusal:
        packs.read(edited(old, new), GAMES)
    assert message in str(refusal.value)


def test_the_example_on_the_docs_page_is_sound():
    example = (ROOT / "docs/games/conspiracy.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    pack = packs.read(example, GAMES)[1]
    assert len(pack.scenarios[0].characters) == len(SNOW.characters) + 1
    assert not list(GAME.pack_warnings(pack))


def test_a_cast_with_no_plotters_is_refused():
    peaceful = packs.built_in_text(GAME).replace('wants = "strike"', 'wants = "protect"')
    with pytest.raises(Invalid, match="For five seats, the cast needs 2 more who begin against both"):
        packs.read(peaceful, GAMES)


def test_a_fact_that_moves_nobody_is_mentioned():
    idle = replace(SNOW, facts=(*SNOW.facts, Fact("menu", "The menu", "Trout again.")))
    assert warnings(idle) == [
        "scenarios[1].facts[16]: “The menu” moves nobody. Give someone a belief that waits on it."
    ]


def test_a_belief_that_never_fires_is_mentioned_with_the_reason():
    porter, *others = SNOW.characters
    shadowed = Belief("life", "protect", "Never.", when=("order", "ticket"))
    torn = Belief("fortune", "strike", "Nor this.", when=("will", "notary"))
    porter = replace(porter, beliefs=(porter.beliefs[0], shadowed, torn, *porter.beliefs[1:]))
    first, second = warnings(replace(SNOW, characters=(porter, *others)))
    assert first.endswith("beliefs[2]: this belief of “The night porter” never fires: belief 1 always outranks it.")
    assert second.endswith("never fires: one of its facts discredits another.")


def test_a_seat_count_with_no_legal_deal_is_mentioned_and_cannot_start():
    text = packs.built_in_text(GAME)
    for motive in ("He destroyed me", "My old comrades"):
        text = text.replace(f'"strike", text = "{motive}', f'"protect", text = "{motive}')
    found = list(GAME.pack_warnings(packs.read(text, GAMES)[1]))
    assert [warning for warning in found if "no legal deal" in warning] == [
        "scenarios[1].characters: there is no legal deal for 10 seats in beliefs, crossed or teams. "
        "For 10, the cast needs 1 more who begins against the life alone."
    ]
    with pytest.raises(Gone, match="Snow at the Bellevue has no legal deal for 10 seats"):
        Sitting("conspiracy", 10, pack=text)


IDS = ("order", "ticket", "will", "notary", "deed")
WHENS = st.lists(st.sampled_from(IDS), min_size=1, max_size=3, unique=True).map(tuple)


@given(st.lists(st.tuples(st.sampled_from(["protect", "strike"]), WHENS), max_size=5))
def test_the_checker_agrees_with_trying_every_set_of_facts(ranked):
    beliefs = tuple(Belief("life", want, "So I say.", when=when) for want, when in ranked)
    who = replace(SNOW.characters[0], beliefs=beliefs + SNOW.characters[0].beliefs[1:])
    scenario = replace(SNOW, characters=(who,), facts=tuple(map(SNOW.fact, IDS)))
    sets = [set(known) for size in range(6) for known in combinations(IDS, size)]
    found = " ".join(warnings(scenario))

    def side(known):
        return wanted(who, "life", believed(scenario, known))

    for id in IDS:
        assert (f"“{SNOW.fact(id).name}” moves nobody" in found) == all(
            side(known) == side(known | {id}) for known in sets
        )
    firing = {ruling_belief(who, "life", believed(scenario, known)) for known in sets}
    for rank in range(len(beliefs)):
        assert (f"beliefs[{rank + 1}]" in found) == (rank not in firing)
