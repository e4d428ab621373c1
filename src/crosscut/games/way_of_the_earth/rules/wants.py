"""Rules 5 and 24: what the others in a scene seem to want, and offering it to them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.lines import Line
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key, clean
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import LONGEST_WANT, FoeKind, Purpose
from crosscut.games.way_of_the_earth.rules.base import ActionEvent
from crosscut.games.way_of_the_earth.rules.foes import FoeEvent, FoeTool, with_foe
from crosscut.games.way_of_the_earth.state import CONFLICTS, Foe, State
from crosscut.games.way_of_the_earth.view import FoeView, View
from crosscut.limits import NAME

MOST_OTHERS = 8
_PARTED = re.compile(r"\s*:\s*(?:wants\s+)?|,?\s+(?:who\s+)?wants\s+")


def tidied(want: str) -> str:
    """To follow “seems to want”."""
    return re.sub(r"^(?:To|The|An?) ", lambda word: word[0].lower(), want).rstrip(". ")


def others(state: State, typed: str, purpose: Purpose) -> list[FoeKind]:
    """From “Ashka: to be believed; Imri”. A prepared name is that foe, and any other is someone ordinary."""
    prepared, found = {alike_key(each.name): each for each in state.bestiary}, list[FoeKind]()
    for line in filter(str.strip, typed.split(";")):
        name, want, *_ = *_PARTED.split(line, maxsplit=1), ""
        name = clean(name, "Who else is here, before the colon", NAME)
        want = tidied(clean(want, f"What {name} wants", LONGEST_WANT, required=False))
        check_unlike(name, (each.name for each in found), "someone here")
        hostile = purpose in CONFLICTS and purpose != "social"
        ordinary = (
            FoeKind(id_from(name), name) if hostile else FoeKind(id_from(name), name, 3, harm="none", range="near")
        )
        kind = prepared.get(alike_key(name), ordinary)
        found.append(replace(kind, wants=want or kind.wants))
    if len(found) > MOST_OTHERS:
        raise Refused(f"Who else is here: give at most {MOST_OTHERS}.")
    return found


def may_offer(view: View, foe: FoeView | None) -> bool:
    return bool(view.motives and foe and foe.talk and foe.wants and foe.known_to_all and not foe.promised)


class SetWant(FoeTool, tag="set_want"):
    rule = 24
    wants: str

    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        yield editing(cls.offer("Say what they want", fields.wants(foe.kind.wants), about={"foe": foe.id}))

    def take(self, step: Step[State], foe: Foe) -> None:
        if tidied(self.wants) != foe.kind.wants:
            step.emit(WantSet(foe.id, tidied(self.wants)))


class WantSet(FoeEvent, frozen=True, tag="want-set.1"):
    wants: str

    def apply(self, state: State) -> State:
        foe = state.foe(self.foe)
        return with_foe(state, self.foe, kind=replace(foe.kind, wants=self.wants), promised=False) if foe else state

    def line(self, state: State, foe: Foe) -> Line:
        if not self.wants:
            return Line(f"There is no telling what {foe.name} wants.", rule=24)
        story = wording.sentence("Now {foe} seemed to want {wants}.", foe=foe.told, wants=self.wants)
        return Line(f"{foe.name} seems to want {self.wants}.", rule=24, story=story)


class Promised(ActionEvent, frozen=True, tag="promised.1"):
    foe: str

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, promised=True)

    def lines(self, state: State) -> Iterator[Line]:
        if foe := state.foe(self.foe):
            name = self._name(state)
            story = f"{name} offered what {foe.told} wanted."
            yield Line(f"{name} offers what {foe.name} wants: {foe.kind.wants}.", rule=24, detail=Beat(prelude=story))
