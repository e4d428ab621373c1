"""Notes, settings and the outbox, on both stores."""

import asyncio

import pytest

from crosscut.store import open_store, postgres_outbox
from crosscut.store.base import Conflict, Mark, Note, Write
from crosscut.store.outbox import Channel, Settled, Stir
from tests.store.test_contract import BEN, on_both_stores, opening

HOOK, PHONE = Channel("a", "", b"", b"the table's address"), Channel("b", "s1", b"\0ana", b"\xffa phone")


async def connected(store):
    """With both channels at rest."""
    await store.write(Write("t", 1, keyings=1, connects=[HOOK, PHONE]))
    for row in await store.outbox.claim(0, 9):
        await store.outbox.settle(row, Settled(b"greeted"))
    assert await store.outbox.claim(1e12, 9) == []
    return store.outbox


@on_both_stores
async def test_a_note_is_current_until_the_log_grows_and_an_older_one_never_replaces_it(store, *_):
    await store.write(Write("t", 1, [b"move"], note=Note(2, b"Ana", 50)))
    await store.put_note("t", Note(1, b"late"))
    await store.put_note("nowhere", Note(1, b"lost", 1))
    assert await store.notes(["t", "nowhere"]) == {"t": Note(2, b"Ana", 50)}
    assert (await store.to_wake(49), await store.to_wake(50.5)) == ([], ["t"])
    await store.write(Write("t", 2, [b"move"]))
    assert await store.notes(["t"]) == {}
    await store.put_note("t", Note(3, b"Ben"))
    assert (await store.notes(["t"]), await store.to_wake(99)) == ({"t": Note(3, b"Ben")}, [])


@on_both_stores
async def test_a_move_that_loses_its_race_leaves_no_note_and_stirs_nothing(store, *_):
    outbox = await connected(store)
    await store.write(Write("t", 1, [b"winner"]))
    with pytest.raises(Conflict):
        await store.write(Write("t", 1, [b"loser"], note=Note(2, b"loser", 1), stir=Stir(["a"], {"turn": 2})))
    assert (await store.notes(["t"]), await outbox.claim(1e12, 9)) == ({}, [])


@on_both_stores
async def test_other_servers_can_tell_that_the_channels_have_changed(store, *_):
    await connected(store)
    await store.write(Write("t", 1, keyings=2, disconnects=["a"]))
    stored = await store.read("t")
    assert (stored.mark, stored.channels) == (Mark(1, 3), [PHONE])


@on_both_stores
async def test_news_adds_up_and_a_row_goes_to_one_claimant(store, *_):
    outbox = await connected(store)
    await store.write(Write("t", 1, [b"move"], stir=Stir(["a"], {"s1": 2, "s2": 2})))
    await store.write(Write("t", 2, [b"move"], stir=Stir(["a"], {"s2": 3})))
    claims = await asyncio.gather(*(outbox.claim(5, 9) for _ in range(4)))
    [row] = [row for each in claims for row in each]
    assert (row.channel, row.length, row.news, row.progress) == (HOOK, 3, {"s1": 2, "s2": 3}, b"greeted")


@on_both_stores
async def test_a_row_that_is_stirred_while_it_is_claimed_is_due_again_once_it_has_rested(store, *_):
    outbox = await connected(store)
    await store.write(Write("t", 1, [b"move"], stir=Stir(["a"])))
    [row] = await outbox.claim(5, 9)
    await store.write(Write("t", 2, [b"move"], stir=Stir(["a"])))
    await outbox.settle(row, Settled(b"sent", due=None, rest=7))
    assert (await outbox.claim(6, 9), await outbox.next_due(6)) == ([], 7)
    [row] = await outbox.claim(7, 9)
    await outbox.settle(row, Settled(b"gone for good", None, None))
    await store.write(Write("t", 3, [b"move"], stir=Stir(["a"])))
    assert await outbox.claim(1e12, 9) == []


@on_both_stores
async def test_hurrying_brings_retries_forward_and_leaves_reminders(store, *_):
    await store.write(Write("t", 1, keyings=1, connects=[HOOK, PHONE]))
    for row in await store.outbox.claim(0, 9):
        await store.outbox.settle(row, Settled(b"", 900, 900 if row.channel == HOOK else 2))
    await store.outbox.hurry(10)
    assert [row.channel for row in await store.outbox.claim(10, 9)] == [HOOK]


@on_both_stores
async def test_a_backup_has_all_of_it_and_a_deleted_table_none(store, _, folder):
    await connected(store)
    await store.write(opening("other", grants=[BEN]))
    await store.write(Write("t", 1, [b"move"], note=Note(2, b"Ana", 5), stir=Stir(["b"], {"s1": 2})))
    for name, body in (("kept", b"old"), ("kept", b"new"), ("dropped", b"x"), ("dropped", None)):
        await store.put_setting("t", name, body)
    assert [await store.server_key("push", fresh) for fresh in (b"first", b"second")] == [b"first", b"first"]
    await store.backup(folder / "copy.db")
    copy = open_store(str(folder / "copy.db"))
    assert await copy.outbox.rows("t") == await store.outbox.rows("t") != []
    assert (await copy.settings("t"), await copy.to_wake(5)) == ({"kept": b"new"}, ["t"])
    assert await copy.server_key("push", b"third") == b"first"
    await copy.close()
    await store.write(Write("t", 2, deletes=True, keyings=2))
    await store.put_setting("t", "late", b"x")
    assert (await store.outbox.rows("t"), await store.settings("t"), await store.to_wake(5)) == ([], {}, [])


def test_a_claim_passes_to_another_node_only_when_its_own_falls_silent(cluster, monkeypatch):
    async def main():
        location = cluster.database()
        first, second = open_store(location), open_store(location)
        await first.write(opening(grants=[BEN]))
        await first.write(Write("t", 1, keyings=1, connects=[HOOK]))
        monkeypatch.setattr(postgres_outbox, "CLAIM_SECONDS", 0)
        [row] = await first.outbox.claim(0, 9)
        monkeypatch.setattr(postgres_outbox, "CLAIM_SECONDS", 600)
        await first.outbox.hold()
        assert await second.outbox.claim(0, 9) == []
        monkeypatch.setattr(postgres_outbox, "CLAIM_SECONDS", 0)
        await first.outbox.hold()
        [taken] = await second.outbox.claim(0, 9)
        await second.outbox.settle(taken, Settled(b"second"))
        await first.outbox.settle(row, Settled(b"too late"))
        assert [each.progress for each in await first.outbox.rows("t")] == [b"second"]
        await first.close()
        await second.close()

    asyncio.run(main())
