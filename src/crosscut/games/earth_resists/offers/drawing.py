"""The forms with which the GM draws up a map."""

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.earth_resists import drafts, rolls
from crosscut.games.earth_resists.pack import MOST_PLACES, STAGES, Place, links
from crosscut.games.earth_resists.state import Draft
from crosscut.games.earth_resists.view import Screen

_STAGES = tuple(Option(n, name) for n, name in enumerate(STAGES, 1))
_OBJECTIVES = tuple(Option(word, word.title()) for word in ("rescue", "recover", "destroy"))
_FINDS = tuple(Option(word, word.title()) for word in ("nothing", "civilians", "witness", "technology"))


def _place(draft: Draft, at: int | None) -> Offer:
    places = draft.map.places
    place = Place("", 2, 3) if at is None else places[at]
    others = tuple(Option(n, each.name) for n, each in enumerate(places) if n != at)
    # A new location leads on from the one added before it.
    linked = (len(places) - 2,) if at is None else links(places)[at]
    fields: list[AnyField] = [Text("name", "Name", place.name)]
    if at != 0:
        fields.append(Number("threat", "Threat", 0, 6, place.threat))
    fields += (
        Number("cover", "Cover", 0, 6, place.cover),
        Picks("links", "Linked to", others, 0, len(others), linked),
        Choice("find", "A find, at Threat 0", _FINDS, place.find or "nothing"),
    )
    if at not in (0, len(places) - 1):
        fields.append(Flag("objective", "Move the objective here"))
    if at is None:
        return Offer("draft_place", "Add a location", tuple(fields), "new", draft.edits)
    return editing(Offer("draft_place", f"Change {place.name}", tuple(fields), str(at), draft.edits), but="objective")


def _mission(draft: Draft, aliens: tuple[Option, ...]) -> Offer:
    map = draft.map
    fields = (
        Text("name", "Name", map.name),
        Text("goal", "What must the squad do?", map.goal),
        Choice("objective", "That is to", _OBJECTIVES, map.objective),
        Choice("approach", "It calls for", rolls.APPROACHES, map.approach),
        Choice("alien", "Aliens", aliens, map.alien),
        Choice("stage", "Stage, once saved as a pack", _STAGES, map.stage),
    )
    return editing(Offer("draft_mission", "Change the mission", fields, when=draft.edits))


def offers(screen: Screen) -> list[Offer]:
    draft = screen.draft
    if draft is None:
        source = Choice("source", "Start from", (Option(drafts.BLANK, "A blank map"), *screen.library))
        return [Offer("draft_map", "Draw up a map", (Text("name", "Name", "My map"), source))]
    places = draft.map.places
    found = [_place(draft, None)] if len(places) < MOST_PLACES else []
    found += [_place(draft, n) for n in range(len(places))]
    for n, place in enumerate(places[1:-1], 1):
        confirm = f"{place.name} goes from the map, with every link to it."
        found.append(Offer("drop_place", f"Remove {place.name}", (), str(n), draft.edits, confirm=confirm))
    return [
        *found,
        _mission(draft, screen.aliens),
        Offer("drop_map", "Throw the map away", confirm=f"The whole of “{draft.map.name}” goes."),
    ]
