"""A character's life, as the memorial and the chronicle tell it."""

from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists.state import Character, Death
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import lowered, sentence


def home(view: View, who: Character) -> str:
    return view.life(who.id).town or view.world.regions[who.region][1]


def _end(death: Death) -> str:
    where = f" at {death.place}" * bool(death.place) + f" in {death.city}" * bool(death.city)
    return f"Killed{where}, in week {death.week}." if where else f"Died in week {death.week}."


def record(view: View, who: Character) -> str:
    """Someone who has just fallen has that mission in their record only once it ends."""
    life, death = view.life(who.id), view.life(who.id).death
    cities = dict.fromkeys([*(tour.city for tour in who.record), *([death.city] if death and death.city else [])])
    wounds = [tour.city for tour in who.record if tour.fate == "wounded"]
    did = [
        *[f"served in {listed(cities)}"] * bool(cities),
        *life.deeds,
        *[f"brought down {counted(who.kills, 'alien')}"] * bool(who.kills),
        *[f"was wounded in {listed(dict.fromkeys(wounds))}"] * bool(wounds),
    ]
    told = [f"{each[0].upper()}{each[1:]}." for each in did]
    if life.comrade:
        told.append(f"Comrade of {view.who(life.comrade).name}.")
    return " ".join(told)


def history(view: View, who: Character) -> str:
    """All but their name and home."""
    life, death = view.life(who.id), view.life(who.id).death
    told = [sentence(life.look), record(view, who)]
    if death:
        told.append(_end(death))
    if life.ties:
        told.append(sentence(f"Leaves {lowered(life.ties)}" if death else f"At home: {lowered(life.ties)}"))
    return " ".join(filter(None, told))
