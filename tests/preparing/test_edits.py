"""The stored difference between two packs."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from crosscut.engine import pack_edits
from crosscut.engine.pack_edits import Edit


class Room(Struct, frozen=True, rename="camel"):
    room_name: str
    doors: tuple[int, ...] = ()


class House(Struct, frozen=True, omit_defaults=True):
    rooms: tuple[Room, ...] = ()
    attic: Room | None = None
    keys: dict[str, int] = {}


class Street(Struct, frozen=True):
    houses: tuple[House, ...]


def some(of):
    return st.lists(of, max_size=4).map(tuple)


ROOMS = st.builds(Room, st.sampled_from("ab"), some(st.integers(0, 1)))
HOUSES = st.builds(House, some(ROOMS), st.none() | ROOMS, st.dictionaries(st.just("k"), st.integers(0, 1)))
STREETS = st.builds(Street, some(HOUSES))


@given(STREETS, STREETS)
def test_the_edits_between_two_packs_once_stored_turn_one_into_the_other(old, new):
    stored = msgspec.json.encode(pack_edits.between(old, new))
    assert pack_edits.applied(old, msgspec.json.decode(stored, type=list[Edit])) == new


def test_removing_one_entry_stores_none_of_the_others():
    rooms = tuple(Room(str(n)) for n in range(200))
    edits = pack_edits.between(House(rooms), House(rooms[:3] + rooms[4:]))
    assert msgspec.json.encode(edits) == b'[{"path":["rooms",3],"value":[],"replaces":1}]'


def test_however_much_changes_there_are_few_edits_to_apply():
    old, new = (House(tuple(Room(f"{letter}{n}") for n in range(5000))) for letter in "ab")
    assert len(edits := pack_edits.between(old, new)) == 1 and pack_edits.applied(old, edits) == new
