"""A connection to PostgreSQL that breaks at the worst moment."""

import asyncio
from contextlib import suppress

import pytest

from crosscut.store import open_store
from crosscut.store.base import Conflict, Key, Listing, Write


class Line:
    """Relays to the cluster. Once, it drops the connection on a message that holds `cut_at`, going either way."""

    def __init__(self, port):
        self.port, self.cut_at = port, None

    async def relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.cut_at and self.cut_at in data:
                    self.cut_at = None
                    break
                writer.write(data)
        writer.close()


def with_line(cluster, test):
    url = cluster.database()

    async def main():
        line = Line(cluster.port)
        async with await asyncio.start_server(line.relay, "127.0.0.1", 0) as relay:
            relayed = url.replace(f":{cluster.port}/", f":{relay.sockets[0].getsockname()[1]}/")
            store, direct = await asyncio.to_thread(open_store, relayed), open_store(url)
            await direct.write(Write("t", 0, [b"first"], Listing("t", "game", "Title")))
            await store.listings()
            await test(line, store, direct)
            assert line.cut_at is None, "the line was never cut"
            await store.close()
            await direct.close()

    asyncio.run(main())


KEY = Key(b"digest", "t", "s2")
# The server's words for a transaction that has committed.
APPENDED, COMMITTED = b"C\0\0\0\rSELECT 1\0Z", b"C\0\0\0\x0bCOMMIT\0"


@pytest.mark.parametrize(
    ("write", "cut_at", "log"),
    [
        (Write("t", 1, [b"the move"]), b"the move", [b"first", b"the move"]),
        (Write("t", 1, [b"the move"]), APPENDED, [b"first", b"the move"]),
        (Write("t", 1, [b"joined"], grants=[KEY]), b"digest", [b"first", b"joined"]),
        (Write("t", 1, [b"joined"], grants=[KEY]), COMMITTED, [b"first", b"joined"]),
        (Write("t", 1, grants=[KEY]), COMMITTED, [b"first"]),
        (Write("new", 0, [b"opened"], Listing("new", "game", "Title")), COMMITTED, [b"opened"]),
        (Write("t", 1, deletes=True), COMMITTED, []),
    ],
    ids=["move unsent", "move unanswered", "join half sent", "join unanswered", "link", "opening", "deletion"],
)
def test_a_write_whose_outcome_was_unknown_succeeds_and_is_there_once(cluster, write, cut_at, log):
    async def test(line, store, direct):
        line.cut_at = cut_at
        await store.write(write)
        assert await direct.log(write.table) == log
        assert [key for key, _ in await direct.keys_for(KEY.digest)] == list(write.grants)

    with_line(cluster, test)


def test_someone_elses_commit_is_not_mistaken_for_the_lost_one(cluster):
    async def test(line, store, direct):
        await direct.write(Write("t", 1, [b"joined as Ben"], grants=[Key(b"another Ben", "t", "s2")]))
        line.cut_at = b"joined as Ben"
        with pytest.raises(Conflict):
            await store.write(Write("t", 1, [b"joined as Ben"], grants=[KEY]))

    with_line(cluster, test)
