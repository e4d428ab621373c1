"""Chronicles going out: to a seat, and to anyone who has the link."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial
from threading import Lock
from weakref import ref

from crosscut import limits
from crosscut.binder import images
from crosscut.errors import NotFound, TooLarge
from crosscut.store.base import Mark, Store
from crosscut.tables import chronicle_link
from crosscut.tables.chronicle import Reading
from crosscut.tables.registry import Registry
from crosscut.web import chronicle_html, file_jobs
from crosscut.web.chronicle_html import Frame, Pictured, Piece
from crosscut.web.spool import Spool
from crosscut.web.workers import Workers

# The same words as for any address that leads nowhere.
NOTHING = "There is nothing at this address."
# How many shared chronicles are kept as drawn, and for how long.
KEPT = 64
KEPT_SECONDS = 120
# Past the end of any log, so that reading from here gives only a table's mark and keys.
_THE_END = 2**31 - 1


class Drawn:
    """A page, with gaps for its pictures' addresses. Many may read it at once."""

    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self._spool, self._gaps, self._reading = Spool(), list[tuple[int, str]](), Lock()
        self.pictures: set[str] = set()
        for piece in pieces:
            self.keep(piece)

    def __del__(self) -> None:
        self._spool.close()

    def keep(self, piece: Piece) -> None:
        if isinstance(piece, Pictured):
            self._gaps.append((self._spool.size, piece.id))
            self.pictures.add(piece.id)
        else:
            self._spool.write(piece)

    def size(self, address: bytes) -> int:
        """With each picture's id after this address."""
        return self._spool.size + sum(len(address) + len(id) for _, id in self._gaps)

    def _read(self, start: int, most: int) -> bytes:
        with self._reading:
            return self._spool.read(start, most)

    async def filled(self, address: Callable[[str], Awaitable[bytes]]) -> AsyncIterator[bytes]:
        start = 0
        for end, id in (*self._gaps, (self._spool.size, "")):
            for at in range(start, end, file_jobs.PIECE):
                yield await asyncio.to_thread(self._read, at, min(file_jobs.PIECE, end - at))
            if id:
                yield await address(id)
            start = end


async def embedded(store: Store, table: str, picture: str) -> bytes:
    """A picture as an address that holds it."""
    image = await store.image(table, picture) or b""
    return await asyncio.to_thread(chronicle_html.data_address, f"image/{images.extension(image)}", image)


def check_tellable(commits: int) -> None:
    if commits > limits.CHRONICLE_COMMITS:
        raise TooLarge("This table is past the limit of 250,000 moves for a chronicle. The operator can make one.")


class _Drawing:
    """Until it has read the log, it will do for anyone who asks."""

    task: asyncio.Task[Drawn]
    mark: Mark | None = None


class SharedChronicles:
    """A reader never loads a table, wakes its bots or takes its lock. A worker draws each state of it once for all."""

    def __init__(self, registry: Registry, workers: Workers, root: str) -> None:
        self._registry, self._workers, self._root = registry, workers, root
        self._kept: OrderedDict[tuple[str, bool], _Drawing] = OrderedDict()
        # However many are reading, they take one place in the workers' queues, which players need too.
        self._turn = asyncio.Lock()

    async def _found(self, secret: str) -> tuple[str, Mark]:
        store, digest = self._registry.store, chronicle_link.digest(secret)
        for key, _ in await store.keys_for(digest):
            stored = await store.read(key.table, _THE_END)
            if stored and any(each.digest == digest for each in stored.keys):
                return key.table, stored.mark
        raise NotFound(NOTHING)

    async def drawn(self, secret: str, *, dice: bool = False) -> tuple[str, Drawn]:
        """The table's id, and its page, with every change that any server had acknowledged."""
        table, mark = await self._found(secret)
        check_tellable(mark.length)
        which = table, dice
        if (kept := self._kept.get(which)) is None or kept.mark not in (None, mark):
            kept = self._kept[which] = _Drawing()
            kept.task = asyncio.create_task(self._draw(kept, table, dice))
            kept.task.add_done_callback(partial(self._drawn, which, ref(kept)))
            while len(self._kept) > KEPT:
                self._kept.popitem(last=False)
        waits = not kept.task.done()
        drawn = await asyncio.shield(kept.task)
        if waits:
            # It may have been withdrawn meanwhile.
            await self._found(secret)
        return table, drawn

    def _drawn(self, which: tuple[str, bool], kept: "ref[_Drawing]", task: asyncio.Task[Drawn]) -> None:
        def forget() -> None:
            if which in self._kept and self._kept[which] is kept():
                del self._kept[which]

        # Only what is too large would fail in the same way again.
        if task.cancelled() or not isinstance(task.exception(), TooLarge | None):
            forget()
        else:
            asyncio.get_running_loop().call_later(KEPT_SECONDS, forget)

    async def _draw(self, drawing: _Drawing, table: str, dice: bool) -> Drawn:
        store, drawn = self._registry.store, Drawn()
        if (size := await store.size(table)) > limits.DOWNLOAD_BYTES:
            raise TooLarge("This table is past the limit of 128 MB for a chronicle. The operator can make one.")
        async with self._turn, self._workers.for_size(size).turn() as worker:
            self._registry.make_way(size)
            # Whoever asks during the reading may know of a change that it misses.
            drawing.mark = Mark(0, 0)
            if (stored := await store.read(table)) is None:
                raise NotFound(NOTHING)
            drawing.mark = stored.mark
            args = chronicle_html.page, Reading(dice=dice), Frame("chronicle_shared.html", self._root)
            await worker.run(drawn.keep, file_jobs.replaying, stored.commits, *args)
        return drawn

    async def picture(self, secret: str, id: str) -> bytes:
        """Only one that is on the page."""
        table, drawn = await self.drawn(secret)
        if id in drawn.pictures and (image := await self._registry.store.image(table, id)):
            return image
        raise NotFound(NOTHING)
