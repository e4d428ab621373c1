"""What the lab can ask of this game, and measure in it."""

from fractions import Fraction

from crosscut.engine.fields import Choice, Number
from crosscut.engine.questions import Question
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.pack import Approach
from crosscut.games.earth_resists.state import MAX_MORALE, State


def _entry(threat: int, cover: int) -> dict[str, Fraction]:
    out = rolls.out_of_action(threat, cover)
    return {"out": out, "standing": 1 - out}


def _event(threat: int) -> dict[str, Fraction]:
    return {str(face + threat): Fraction(1, 6) for face in range(1, 7)}


def _morale(threat: int) -> dict[str, Fraction]:
    return {str(MAX_MORALE - ones): chance for ones, chance in enumerate(rolls.binomial(threat, 1))}


def _roll(number: int, approach: Approach, dice: int) -> dict[str, Fraction]:
    return {str(n): chance for n, chance in enumerate(rolls.binomial(dice, rolls.good_faces(number, approach)))}


QUESTIONS = (
    Question(
        "entry",
        "One character walks in, tries once for cover, and one Threat roll follows. Are they put out of action?",
        (Number("threat", "Threat", 0, 6, 2), Number("cover", "Cover", 0, 6, 3)),
        _entry,
    ),
    Question("event", "Which row of the event table comes up?", (Number("threat", "Threat", 0, 6, 3),), _event),
    Question("morale", "What morale does a recruit start with?", (Number("threat", "Threat", 0, 6, 3),), _morale),
    Question(
        "roll",
        "How many successes does a roll give?",
        (
            Number("number", "Number", 2, 5, 3),
            Choice("approach", "Approach", rolls.APPROACHES),
            Number("dice", "Dice", 1, 6, 2),
        ),
        _roll,
    ),
)

METRICS = {
    "victory": "Share of campaigns in which Earth is freed",
    "truce": "Share of campaigns that end in a truce",
    "defeat": "Share of campaigns that end in defeat",
    "weeks": "Weeks played, counting the finale",
    "skirmishes_won": "Share of a campaign’s skirmishes that are won",
    "cases_won": "Share of a campaign’s cases that are won",
    "casualties": "Characters killed or wounded, per skirmish",
    "deaths": "Characters killed, per skirmish",
    "broken": "Characters who break in a campaign",
    "shaken": "Share of a campaign’s rolls that are made by the shaken",
    "rounds": "Rounds in a skirmish",
    "idle_rounds": "Rounds of a skirmish that a player starts with nobody to play on either mission",
    "short_handed": "Share of campaigns in which a team goes short, or there is nobody to replace a loss",
    "cells": "Share of campaigns in which the organisation splits",
}


def metrics(state: State) -> dict[str, float]:
    tally = state.tally
    found: dict[str, float] = {ending: float(state.ending == ending) for ending in ("victory", "truce", "defeat")}
    found |= {"weeks": state.week, "broken": tally.broken}
    found |= {"short_handed": float(tally.shortages > 0), "cells": float(tally.split)}
    if tally.rolls:
        found["shaken"] = tally.shaken_rolls / tally.rolls
    if tally.cases:
        found["cases_won"] = tally.cases_won / tally.cases
    if tally.skirmishes:
        for name in ("skirmishes_won", "casualties", "deaths", "rounds"):
            found[name] = getattr(tally, name) / tally.skirmishes
    if tally.skirmishes and tally.player_rounds:
        found["idle_rounds"] = tally.idle_rounds / tally.player_rounds * found["rounds"]
    return found
