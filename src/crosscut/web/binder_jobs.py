"""What the workers do for binders. Like `file_jobs`, but quicker to load, as it needs no game."""

from collections.abc import Iterator

from crosscut.binder import files, images
from crosscut.binder.contents import CardText, Contents, ListText

PIECE = 256 * 1024


def redraw(sent: bytearray) -> Iterator[images.Images]:
    yield images.redrawn(bytes(sent))


def read_file(name: str, saved: bytearray) -> Iterator[CardText | ListText]:
    """One at a time, so that the server never takes in much in one call."""
    contents = files.read(name, bytes(saved))
    yield from contents.cards
    yield from contents.lists


def write_file(contents: Contents) -> Iterator[bytes]:
    whole = files.written(contents)
    for start in range(0, len(whole), PIECE):
        yield whole[start : start + PIECE]
