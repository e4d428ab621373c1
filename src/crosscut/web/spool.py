"""Bytes on their way in or out, kept on disk so that a slow peer costs no memory."""

from tempfile import SpooledTemporaryFile
from threading import Thread

from crosscut.errors import Unavailable

IN_MEMORY_BYTES = 256 * 1024
START_BYTES = 8
PART_BYTES = 2**20


class Spool:
    """Written, and then read. Its file has no name, and goes when it is closed or the server dies."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self.size = 0
        # Enough to tell what kind of file it is.
        self.start = b""

    def write(self, chunk: bytes) -> None:
        try:
            self.file.write(chunk)
            self.file.flush()
        except OSError as error:
            raise Unavailable(f"The server cannot write a temporary file ({error.strerror}).") from None
        self.size += len(chunk)
        self.start += chunk[: START_BYTES - len(self.start)]

    def read(self, start: int = 0, most: int = -1) -> bytes:
        self.file.seek(start)
        return self.file.read(most)

    def whole(self) -> bytearray:
        """For a worker, which empties it once it is sent."""
        whole = bytearray()
        # One large copy would hold the interpreter's lock.
        while part := self.read(len(whole), PART_BYTES):
            whole += part
        return whole

    def close(self) -> None:
        if self.size > PART_BYTES:
            # The system takes a good part of a second to free a large file.
            Thread(target=self.file.close).start()
        else:
            self.file.close()
