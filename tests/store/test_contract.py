"""What both stores promise."""

import asyncio
import functools

import pytest

from crosscut.errors import Unavailable
from crosscut.store import open_store
from crosscut.store.base import Conflict, Key, Listing, Mark, Write

ANA, BEN = Key(b"\0ana", "t", "s1", b"\xffsealed"), Key(b"ben", "t", "s2")


def opening(id="t", commits=(b"first",), grants=()):
    return Write(id, 0, commits, Listing(id, "game", f"Mud & Blood 李 🎲 {id}"), grants=grants)


def on_both_stores(test):
    """Runs an async test on a store that holds table `t`, with one commit and Ana's key."""

    @functools.wraps(test, assigned=("__name__",))
    def run(location, tmp_path):
        async def main():
            store = open_store(location)
            try:
                await store.write(opening(grants=[ANA]))
                await test(store, location, tmp_path)
            finally:
                await store.close()

        asyncio.run(main())

    del run.__wrapped__
    return run


@on_both_stores
async def test_what_was_written_is_there_for_the_next_process_byte_for_byte(store, location, _):
    bodies = [bytes(range(256)), b"", b"x" * 2_000_000, *(b"%d" % n for n in range(500))]
    await store.write(Write("t", 1, bodies))
    again = open_store(location)
    stored = await again.read("t")
    assert (stored.mark, stored.commits, stored.keys) == (Mark(504, 1), [b"first", *bodies], [ANA])
    assert await again.log("t", 503) == [b"499"]
    assert await again.log("t", 504) == []
    assert await again.read("nowhere") is None
    assert await again.log("nowhere") == []
    await again.close()


@on_both_stores
async def test_of_writers_racing_for_one_place_exactly_one_wins(store, location, _):
    other = open_store(location)
    for seq in range(1, 6):
        racing = [each.write(Write("t", seq, [b"%d" % n])) for n, each in enumerate([store, other] * 4)]
        results = await asyncio.gather(*racing, return_exceptions=True)
        assert sum(isinstance(result, Conflict) for result in results) == 7
        assert await store.log("t", seq) == [b"%d" % results.index(None)]
    await other.close()


@on_both_stores
async def test_a_write_that_had_not_seen_the_latest_changes_nothing(store, *_):
    await store.write(Write("t", 1, [b"second"]))
    await store.write(Write("t", 2, grants=[BEN], keyings=1))
    before = await store.read("t")
    for seq, keyings in ((1, 2), (2, 1)):
        for stale in (
            Write("t", seq, [b"late"], rewrites={0: b"altered"}, keyings=keyings),
            Write("t", seq, [b"late"], revokes=["s1"], keyings=keyings),
            Write("t", seq, grants=[Key(b"cy", "t", "s1")], keyings=keyings),
            Write("t", seq, deletes=True, keyings=keyings),
            opening(),
        ):
            with pytest.raises(Conflict):
                await store.write(stale)
    assert await store.read("t") == before


@on_both_stores
async def test_one_refused_write_does_not_fail_those_beside_it(store, *_):
    await asyncio.gather(*(store.write(opening(id)) for id in "ab"))
    writes = [Write("a", 1, [b"a"]), Write("t", 0, [b"late"]), Write("gone", 1, [b"lost"]), Write("b", 1, [b"b"])]
    results = await asyncio.gather(*map(store.write, writes), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict, Conflict, type(None)]
    assert [await store.log(id, 1) for id in "atb"] == [[b"a"], [], [b"b"]]


@on_both_stores
async def test_revoking_comes_before_granting_and_a_second_grant_replaces_the_first(store, *_):
    new = Key(b"new phone", "t", "s1", b"one")
    await store.write(Write("t", 1, revokes=["s1"], grants=[new, BEN], keyings=1))
    resealed = Key(b"new phone", "t", "s1", b"two")
    await store.write(Write("t", 1, grants=[resealed], keyings=2))
    stored = await store.read("t")
    assert (stored.mark, set(stored.keys)) == (Mark(1, 3), {resealed, BEN})
    assert await store.keys_for(ANA.digest) == []


@on_both_stores
async def test_tables_are_listed_oldest_first(store, *_):
    for id in "za":
        await store.write(opening(id, grants=[Key(ANA.digest, id, "s3")]))
    assert await store.listings() == [opening(id).opens for id in "tza"]
    assert [(key.holder, listing.id) for key, listing in await store.keys_for(ANA.digest)] == [
        ("s1", "t"),
        ("s3", "z"),
        ("s3", "a"),
    ]


@on_both_stores
async def test_a_rewrite_replaces_an_earlier_commit_of_that_table_alone(store, *_):
    await store.write(opening("other"))
    await store.write(Write("t", 1, [b"reworded"], rewrites={0: b"erased"}, keyings=1))
    assert await store.log("t") == [b"erased", b"reworded"]
    assert await store.log("other") == [b"first"]


@on_both_stores
async def test_a_deleted_table_leaves_nothing_and_takes_no_more(store, *_):
    await store.write(Write("t", 1, deletes=True, keyings=1))
    for late in (Write("t", 1, [b"late"]), Write("t", 1, grants=[BEN], keyings=1)):
        with pytest.raises(Conflict):
            await store.write(late)
    assert (await store.read("t"), await store.listings(), await store.keys_for(ANA.digest)) == (None, [], [])


@on_both_stores
async def test_a_backup_is_a_private_database_of_its_own_and_overwrites_nothing(store, _, folder):
    await store.write(Write("t", 1, [b"second"]))
    await store.backup(folder / "backup.db")
    await store.write(Write("t", 2, [b"too late"]))
    for target in (folder / "backup.db", folder / "missing" / "backup.db"):
        with pytest.raises(Unavailable, match="Cannot write the backup"):
            await store.backup(target)
    assert [path.name for path in folder.glob("backup*")] == ["backup.db"]
    assert (folder / "backup.db").stat().st_mode & 0o077 == 0
    copy = open_store(str(folder / "backup.db"))
    stored = await copy.read("t")
    assert (stored.commits, stored.keys) == ([b"first", b"second"], [ANA])
    assert await copy.listings() == await store.listings()
    await copy.close()


@on_both_stores
async def test_a_long_log_is_measured_read_and_deleted_whole(store, *_):
    bodies = [b"%d" % n for n in range(2500)] + [b"x" * 700_000] * 3
    await store.write(opening("long", bodies, [Key(b"cy", "long", "s1")]))
    assert (await store.size("long"), await store.size("nowhere")) == (sum(map(len, bodies)), 0)
    assert await store.log("long", 7) == bodies[7:]
    await store.write(Write("long", len(bodies), deletes=True, keyings=1))
    assert (await store.size("long"), await store.read("long"), await store.log("t")) == (0, None, [b"first"])
