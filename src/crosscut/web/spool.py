"""Bytes on their way in or out, kept on disk so that a slow peer costs no memory."""

from tempfile import SpooledTemporaryFile

from crosscut.errors import Unavailable

IN_MEMORY_BYTES = 256 * 1024


class Spool:
    """Written, and then read. Its file has no name, and goes when it is closed or the server dies."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self.size = 0

    def write(self, chunk: bytes) -> None:
        try:
            self._file.write(chunk)
            self._file.flush()
        except OSError as error:
            raise Unavailable(f"The server cannot write a temporary file ({error.strerror}).") from None
        self.size += len(chunk)

    def read(self, start: int = 0, most: int = -1) -> bytes:
        self._file.seek(start)
        return self._file.read(most)

    def close(self) -> None:
        self._file.close()
