"""The zip that an archive or a binder file becomes when it has pictures: one JSON file, and a folder of pictures."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from crosscut import limits
from crosscut.binder import images
from crosscut.engine.text import shortened
from crosscut.errors import Invalid, Problem, TooLarge

MARK = b"PK\x03\x04"
ARCHIVE = "archive.json"
BINDER = "binder.json"
# Of a zip's list of contents: room for 20,000 pictures.
DIRECTORY_BYTES = 2 * 1024 * 1024
PIECE = 256 * 1024

_PICTURE = re.compile(r"pictures/([0-9a-f]{32})\.(?:jpe?g|png|webp|gif)")
_KINDS = {ARCHIVE: "a Crosscut archive", BINDER: "a Crosscut binder file"}


class _Bounded(io.RawIOBase):
    """`ZipFile` reads the list of contents in one call, and makes objects of many times its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if size > DIRECTORY_BYTES:
            raise TooLarge("That zip lists too many files. The limit is about 20,000.")
        return self._file.read(size)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, OverflowError, ValueError, NotImplementedError):
        raise Invalid("This is a zip file that is cut short or damaged.") from None


class Reader:
    """Nothing is unpacked past the size that the zip declares for it, so checking those sizes stops a bomb."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        with _unzipping():
            self._zip = ZipFile(_Bounded(file))
        names = self._zip.namelist()
        if name not in names:
            kind = next((kind for each, kind in _KINDS.items() if each in names), "a zip file or an office document")
            raise Invalid(f"This is {kind}, not {_KINDS[name]}.")
        self._json = self._zip.getinfo(name)
        self.pictures: dict[str, ZipInfo] = {}
        for entry in self._zip.infolist():
            if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Invalid("That zip has a password, or an unusual kind of compression.")
            if (found := _PICTURE.fullmatch(entry.filename)) and found[1] not in self.pictures:
                self.pictures[found[1]] = entry
            elif entry is not self._json and entry.filename != "pictures/":
                raise Invalid(f"That zip holds {shortened(entry.filename, 60)!r}, which is no part of {_KINDS[name]}.")
        if any(entry.file_size > limits.PICTURE_BYTES for entry in self.pictures.values()):
            raise TooLarge(images.TOO_MANY_BYTES)
        self.json_bytes = self._json.file_size
        self.picture_bytes = sum(entry.file_size for entry in self.pictures.values())

    def json(self) -> bytearray:
        return self._read(self._json)

    def picture(self, id: str) -> bytearray:
        return self._read(self.pictures[id])

    def _read(self, entry: ZipInfo) -> bytearray:
        whole = bytearray()
        with _unzipping(), self._zip.open(entry) as file:
            while piece := file.read(PIECE):
                whole += piece
        return whole

    @contextmanager
    def naming(self, id: str) -> Iterator[None]:
        """Says which picture a refusal is about."""
        try:
            yield
        except Invalid as problem:
            raise type(problem)(f"{self.pictures[id].filename} in the zip: {problem}") from None


class _Outlet(io.RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self._pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


class Writer:
    """Each call gives the zip's next bytes, so that none is held."""

    def __init__(self) -> None:
        self._outlet = _Outlet()
        self._zip = ZipFile(self._outlet, "w", ZIP_DEFLATED)

    def json(self, name: str, pieces: Iterable[bytes]) -> Iterator[bytes]:
        with self._zip.open(name, "w") as file:
            for piece in pieces:
                file.write(piece)
                yield self._outlet.drain()

    def picture(self, id: str, image: bytes) -> bytes:
        # Some readers refuse a stored entry whose size comes after it, and level 0 costs as little.
        self._zip.writestr(ZipInfo(f"pictures/{id}.{images.extension(image)}"), image, ZIP_DEFLATED, compresslevel=0)
        return self._outlet.drain()

    def end(self) -> bytes:
        self._zip.close()
        return self._outlet.drain()
