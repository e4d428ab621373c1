"""Pictures in both stores."""

import asyncio

import pytest

from crosscut.errors import TooLarge
from crosscut.store import open_store
from crosscut.store.base import Conflict, Picture, PictureListed, Write
from tests.store.test_contract import on_both_stores, opening


def picture(id, expires=None):
    return Picture(id, "s1", f"whole {id} ".encode() * 9000, f"small {id}".encode(), expires)


async def ids(store, table="t"):
    return {each.id for each in await store.pictures(table)}


@on_both_stores
async def test_pictures_are_kept_and_dropped_with_a_write_or_not_at_all(store, *_):
    for id in "abc":
        await store.add_picture("t", picture(id, 100))
    for failing in (
        Write("t", 7, [b"late"], keeps=["a"], drops=["b"]),
        Write("t", 1, [b"x"], keyings=1, keeps=["a", "z"], drops=["b"]),
    ):
        with pytest.raises(Conflict):
            await store.write(failing)
    assert await store.log("t") == [b"first"] and {each.expires for each in await store.pictures("t")} == {100}
    await store.write(Write("t", 1, [b"second"], keyings=1, keeps=["a"], drops=["b"]))
    await store.sweep_pictures(99)
    assert await ids(store) == {"a", "c"} and await store.image("t", "b") is None
    await store.sweep_pictures(100)
    await store.discard_pictures("t", ["a"])
    assert await store.pictures("t", ["a", "c"]) == [PictureListed("a", "s1", None)]
    assert (await store.image("t", "a"), await store.image("t", "a", small=True)) == (picture("a").whole, b"small a")
    assert await store.image("other", "a") is None


@on_both_stores
async def test_two_servers_cannot_both_take_the_last_of_a_tables_room(store, location, _):
    other, most = open_store(location), 3 * picture("0").size
    racing = [each.add_picture("t", picture(str(n)), most) for n, each in enumerate([store, other] * 4)]
    results = await asyncio.gather(*racing, return_exceptions=True)
    await other.close()
    assert sum(isinstance(result, TooLarge) for result in results) == 5 and len(await ids(store)) == 3


@on_both_stores
async def test_deleted_pictures_leave_the_files_and_later_backups(store, location, tmp_path):
    await store.write(opening("u"))
    await store.add_picture("u", picture("deleted"))
    for id, expires in ("dropped", None), ("swept", 5), ("discarded", 9), ("kept", None):
        await store.add_picture("t", picture(id, expires))

    def on_disk(id):
        return [path.name for path in tmp_path.iterdir() if f"whole {id}".encode() in path.read_bytes()]

    for id, delete in {
        "deleted": lambda: store.write(Write("u", 1, deletes=True)),
        "dropped": lambda: store.write(Write("t", 1, [b"second"], keyings=1, drops=["dropped"])),
        "swept": lambda: store.sweep_pictures(5),
        "discarded": lambda: store.discard_pictures("t", ["discarded"]),
    }.items():
        assert on_disk(id) or "://" in location
        await delete()
        assert not on_disk(id)
    assert (await ids(store), await ids(store, "u")) == ({"kept"}, set())
    with pytest.raises(Conflict):
        await store.add_picture("u", picture("late"))
    await store.backup(tmp_path / "backup.db")
    assert "backup.db" in on_disk("kept") and not on_disk("dropped")
