import pytest

from tests.support.servers import Server


@pytest.fixture
def served(location):
    """A server on each kind of store, with room for 1 MB of pictures at a table."""
    running = Server(location, picture_limit=1)
    yield running
    running.stop()
