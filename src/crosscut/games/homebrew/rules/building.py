"""The open table: anyone adds values and named rolls as they play, and renames or removes them."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from crosscut import limits
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key
from crosscut.errors import Refused
from crosscut.games.homebrew import typed_rolls
from crosscut.games.homebrew.loading.checker import usable
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.rules.amending import amend
from crosscut.games.homebrew.state import State
from crosscut.games.homebrew.view import View

_KINDS = {
    "number": Option("number", "A number"),
    "track": Option("track", "A track"),
    "clock": Option("clock", "A clock"),
    "flag": Option("flag", "Yes or no"),
    "text": Option("text", "A line of text"),
    "tags": Option("tags", "A list"),
}
_SIZE = Number("size", "Boxes", 1, 40, 6, help="For a track or a clock.")
_KEPT = (*typed_rolls.ASKED, "roll", "name", "playbook", "points", "round", "phase", "players")
_DICE_HELP = "It may name a value. Write stat, bonus or number to be asked each time, as 2d6 + stat, or number d6."


def _building(view: View) -> bool:
    return view.you is not None and view.rules.open and not view.finale


def _key(name: str, taken: Collection[str]) -> str:
    plain = re.sub(r"\W+", "_", name.lower()).strip("_")[:32]
    plain = plain if re.match(r"[^\W0-9]", plain) else f"the_{plain}"
    keys = (f"{plain}_{number}" if number > 1 else plain for number in count(1))
    return next(key for key in keys if usable(key) and key not in taken and key not in _KEPT)


def _things(rules: Rules) -> dict[str, str]:
    """Each one's name, by its place in the file."""
    sheet, shared = ({key: slot.label for key, slot in slots.items() if key != "playbook"} for slots in rules.values)
    parts = {"sheet": sheet, "shared": shared, "moves": {key: rule.label for key, rule in rules.moves.items()}}
    return {f"{part}.{key}": name for part, names in parts.items() for key, name in names.items()}


def _which(rules: Rules, *first: Option) -> Choice:
    hints = {"sheet": "on each sheet", "shared": "on the table", "moves": "a roll"}
    things = (Option(place, name, hints[place.partition(".")[0]]) for place, name in _things(rules).items())
    return Choice("which", "Which", (*things, *first))


def _check_name(rules: Rules, name: str, place: str) -> None:
    """Rolls name values, so no two values may be alike."""
    rivals = (other for at, other in _things(rules).items() if at != place and ("moves." in at) == ("moves." in place))
    if not alike_key(name) or alike_key(name) in map(alike_key, rivals):
        raise Refused(f"There is a “{name}” already. Choose another name, or remove that first.")


def _stats_becoming(rules: Rules, stats: list[str]) -> dict[str, Any]:
    """Rolls that choose among all the stats go on doing so."""
    was = tuple(typed_rolls.stats(rules))
    asking = [key for key, move in rules.pack.moves.items() if move.ask.get("stat") == was]
    return {key: {"ask": {"stat": stats}} for key in asking}


def _change(step: Step[State], patch: dict[str, Any], what: str) -> None:
    try:
        amend(step, {"open": True, **patch}, what)
    except Refused as refusal:
        # Nobody here has seen the file's keys.
        text = re.sub(r"\A[\w.\[\]]+: (.)", lambda start: start[1].upper(), str(refusal))
        raise Refused(re.sub(r"\bme\.| If it is plain text.*", "", text)) from None


class AddValue(Move, tag="add_value"):
    to: str
    name: str
    kind: str
    size: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        forms = (
            ("sheet", "Add to every sheet", "Wits, Harm or Gear", ("number", "track", "tags", "text", "flag", "clock")),
            ("shared", "Add to the table", "Doom or Supplies", ("clock", "track", "number", "tags", "text", "flag")),
        )
        for to, label, example, kinds in forms if _building(view) else ():
            kind = Choice("kind", "It is", tuple(_KINDS[each] for each in kinds))
            yield cls.offer(
                label, Text("name", "What is it called?", placeholder=example), kind, _SIZE, about={"to": to}
            )

    def decide(self, step: Step[State]) -> None:
        rules = step.state.rules
        _check_name(rules, self.name, "")
        key = _key(self.name, {*rules.values.sheet, *rules.values.shared})
        boxes = {"min": 0, "max": self.size, "show": self.kind}
        spec = boxes if self.kind in ("track", "clock") else {} if self.kind == "number" else {"kind": self.kind}
        patch: dict[str, Any] = {self.to: {key: {"name": self.name, **spec}}}
        if (self.to, self.kind) == ("sheet", "number"):
            patch["moves"] = _stats_becoming(rules, [*typed_rolls.stats(rules), key])
        _change(step, patch, f"adds {self.name} to {'every sheet' if self.to == 'sheet' else 'the table'}")


class AddRoll(Move, tag="add_roll"):
    name: str
    dice: str
    results: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if _building(view):
            yield cls.offer(
                "Add a roll",
                Text("name", "What is it called?", placeholder="Take a risk"),
                Text("dice", "Dice", placeholder="2d6 + Wits", max=200, help=_DICE_HELP),
                Text(
                    "results",
                    "Results, if it has any",
                    "",
                    True,
                    placeholder="10+ hit, 7-9 cost, miss",
                    max=limits.EXPRESSION,
                ),
            )

    def decide(self, step: Step[State]) -> None:
        rules = step.state.rules
        _check_name(rules, self.name, "moves.")
        move = typed_rolls.move(rules, self.name, self.dice, self.results)
        _change(step, {"moves": {_key(self.name, rules.moves): move}}, f"adds the roll {self.name}")


class Rename(Move, tag="rename_part"):
    which: str
    name: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        # Even after the end, so that the game can be named before it is saved.
        if view.you is not None and view.rules.open:
            names = _things(view.rules) | {"game": view.rules.pack.name}
            edits = tuple(today({"which": place}, name=name) for place, name in names.items())
            yield cls.offer(
                "Rename", _which(view.rules, Option("game", "The game")), Text("name", "New name"), edits=edits
            )

    def decide(self, step: Step[State]) -> None:
        part, _, key = self.which.partition(".")
        if not key:
            _change(step, {"name": self.name}, f"calls the game {self.name}")
            return
        _check_name(step.state.rules, self.name, self.which)
        was = _things(step.state.rules)[self.which]
        _change(step, {part: {key: {"name": self.name}}}, f"renames {was} to {self.name}")


class Remove(Move, tag="remove_part"):
    which: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if _building(view) and _things(view.rules):
            warning = "It goes for everyone, with whatever it holds."
            yield cls.offer("Remove", _which(view.rules), whom="which", confirm=warning)

    def decide(self, step: Step[State]) -> None:
        rules, (part, _, key) = step.state.rules, self.which.partition(".")
        name, patch = _things(rules)[self.which], dict[str, Any]({part: {key: None}})
        if part == "sheet" and (stats := [each for each in typed_rolls.stats(rules) if each != key]):
            patch["moves"] = _stats_becoming(rules, stats)
        try:
            _change(step, patch, f"removes {name}")
        except Refused:
            reading = (rule.label for rule in rules.moves.values() if any(r.key == key for r in rule.action.uses.reads))
            raise Refused(f"{next(reading, 'Something else')} uses {name}. Remove that first.") from None
