from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from crosscut.dice.sources import ScriptedDice
from crosscut.engine import match
from crosscut.engine.step import Step
from crosscut.errors import Invalid
from crosscut.games.homebrew import bots
from tests.games.homebrew.files import ENDLESS, game_of, read, table_of
from tests.support.sitting import A


class _MoreDice(Exception):
    pass


class _Script(ScriptedDice):
    def roll(self, count, sides):
        if count > len(self.left):
            raise _MoreDice(sides)
        return super().roll(count, sides)


def by_playing(game, state, faces=()):
    """Plays the move with every fall of the dice."""
    step = Step(state, A, _Script(faces))
    try:
        match.play(game, step, game.open_offers(game.view(state, A))[0], {})
    except _MoreDice as more:
        found, sides = Counter(), more.args[0]
        for face in range(1, sides + 1):
            found.update({name: share / sides for name, share in by_playing(game, state, (*faces, face)).items()})
        return found
    return {step.events[0].outcome: Fraction(1)}


def file_with(rolls, *whens):
    outcomes = ", ".join(f'{{ name = "o{at}", when = "{when}" }}' for at, when in enumerate(whens))
    deck = '[decks.pile]\ncards = [{ name = "a", value = 1 }, { name = "b", value = 2 }, { name = "c", value = 4 }]\n'
    return f"[sheet]\nskill = {{ start = 2 }}\n{deck}[moves.go]\n{rolls}\noutcomes = [{outcomes}]\n{ENDLESS}"


@pytest.mark.parametrize(
    "text",
    [
        file_with('dice.r = "(me.skill + 1)d6"', "count(r.faces == 6) >= 2", "r.highest == 6", "r.lowest > 1"),
        file_with('dice.r = "3d6"', "count(r.faces <= me.skill) == 1", "r.matches >= 2 and r > 9"),
        file_with('dice = { act = "d6 + me.skill", risk = "2d6" }', "all(risk.faces < act)", "any(risk.faces < act)"),
        file_with('dice = { a = "2d4", b = "2d4" }', "count(a.faces > b.highest) > 0", "sum(b.faces * b.faces) > 17"),
        file_with('dice = { n = "d3 - 1", r = "(n)d6 if n > 0 else 2d6kl1" }', "r.highest >= 4"),
        file_with('dice.r = "{d(2 * me.skill), d6}kh1 + d{0,0,1}"', "r >= 6", "r.lowest == 0"),
        file_with('dice.r = "3d4kh(me.skill) + 2d4kl(me.skill - 9)"', "r == 8", "r.lowest == 1"),
        file_with('dice.r = "3d4ro1kh2"', "r == 8", "r.lowest == 1"),
        file_with('dice.r = "ceil(d6 / 2 + me.skill / 4) + 2dF + (d20 + 5 >= 15)"', "r > 3", "r in [1, 2]"),
        file_with('draw = { x = "pile", y = "pile" }\ndice.r = "d4"', "y.value > r", "x == 'a'"),
    ],
    ids=range(10),
)
def test_odds_are_what_playing_every_fall_of_the_dice_gives(text):
    game = game_of(text)
    state = match.begin(game, {}, read(text), ["Ana"], ScriptedDice()).state
    exact = {name: share for name, share in game.questions[0].answer().items() if share}
    assert exact == by_playing(game, state) and len(exact) > 1


def test_a_question_takes_another_characters_values_and_help():
    text = file_with('ask.foe = "other"\nhelp = true\ndice.r = "d6 + helped"', "r > foe.skill")
    (question,) = game_of(text).questions
    assert [field.name for field in question.fields] == ["helped", "foe.skill"]
    assert question.answer(**{"helped": True, "foe.skill": 5})["o0"] == Fraction(1, 3)


def test_odds_that_would_take_too_long_are_left_off_the_button_and_the_move_still_plays():
    text = 'aim = "me.skill"\n' + file_with(
        'dice = { a = "60d20", b = "60d20" }', "count(a.faces > b.lowest + b.matches) > a.matches"
    )
    table = table_of(text, 1)
    assert table.offer(A, "go").odds == "" and bots.gain(table.view(A), table.offer(A, "go")) == 0
    table.do(A, "go")
    with pytest.raises(Invalid, match="too long"):
        game_of(text).questions[0].answer()


def test_a_bot_weighs_rolls_that_effects_read_and_sees_when_what_they_read_has_changed():
    table = table_of(
        'aim = "n"\n[sheet]\nedge = {}\n[shared]\nn = {}\n[moves.hone]\nadd = { "each.edge" = 1 }\n'
        '[moves.cut]\ndice.roll = "2d4"\nadd = { n = "roll + 10 * count(roll.faces <= me.edge)" }\n' + ENDLESS,
        1,
    )
    for gain in (5, 10):
        assert bots.gain(table.view(A), table.offer(A, "cut")) == pytest.approx(gain)
        table.do(A, "hone")


def test_a_bot_takes_the_move_and_the_answers_that_are_likeliest_to_raise_its_aim():
    table = table_of(
        'aim = "n"\n[shared]\nn = {}\n[moves.plod]\nadd = { n = 1 }\n[moves.bid]\nask.bid = { min = 1, max = 6 }\n'
        'dice.roll = "d6"\noutcomes = [{ name = "made", when = "roll > bid", add = { n = "bid" } }]\n' + ENDLESS
    )
    offers = table.offers(A, kind="play")
    assert [bots.gain(table.view(A), offer) for offer in offers] == [1, 1.5]
    assert bots.sensible(table.view(A), offers, Random(0)) == (offers[1], {"bid": 3})
