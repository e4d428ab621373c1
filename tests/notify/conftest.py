import pytest

from tests.support.servers import Server
from tests.support.services import standing_in


@pytest.fixture
def services(monkeypatch):
    yield from standing_in(monkeypatch)


@pytest.fixture
def server(tmp_path, services):
    running = Server(tmp_path / "test.db", notify_hosts=frozenset({services.host}))
    yield running
    services.answering.set()
    running.stop()
