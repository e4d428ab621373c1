"""What the workers do for binders. Like `file_jobs`, but quicker to load, as it needs no game."""

from collections.abc import Iterator

from crosscut.binder import images


def redraw(sent: bytearray) -> Iterator[images.Images]:
    yield images.redrawn(bytes(sent))
