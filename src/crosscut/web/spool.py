"""Bytes on their way in or out, kept on disk so that a slow peer costs no memory."""

from tempfile import SpooledTemporaryFile

from crosscut.errors import Unavailable

IN_MEMORY_BYTES = 256 * 1024
START_BYTES = 8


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
        return bytearray(self.read())

    def close(self) -> None:
        self.file.close()
