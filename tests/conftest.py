import gc
import os
import time
from functools import partial

import pytest
from hypothesis import settings
from jinja2 import Environment, FileSystemBytecodeCache

pytest.register_assert_rewrite("tests.support")

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, as a test in a browser spends a third of its time waiting."""
    return min(12, (os.cpu_count() or 1) * 3 // 2)


def pytest_collection_finish():
    """Or each full collection would go through every module and test again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """Lines have times, and tests compare two tables' lines. A server in its own process keeps real time."""
    now = int(time.time())
    monkeypatch.setattr("crosscut.tables.clock.seconds", lambda: now)


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once(tmp_path_factory):
    """Each of some hundreds of servers would spend half a second on it."""
    kept = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crosscut.web.rendering.Environment", partial(Environment, bytecode_cache=kept))
        yield


@pytest.fixture
def server(tmp_path):
    from tests.support.servers import Server

    running = Server(tmp_path / "test.db")
    yield running
    running.stop()


@pytest.fixture(scope="session")
def cluster():
    from tests.support import postgres

    if postgres.find() is None:
        pytest.skip("PostgreSQL is not installed. Install it, or put its initdb on the PATH.")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """A `--db` with nothing in it, of each kind."""
    return str(tmp_path / "test.db") if request.param == "sqlite" else request.getfixturevalue("cluster").database()


@pytest.fixture(scope="module")
def browser(request):
    from playwright.sync_api import sync_playwright

    from tests.support import chromium

    with sync_playwright() as playwright:
        path = chromium.find(playwright, whole=getattr(request.module, "WHOLE_BROWSER", False))
        if path is None:
            pytest.skip("Chromium is not installed. Install it, or set CHROMIUM to its path.")
        # table.test is not localhost, so pages there are no secure context, as on a home network.
        rules = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launched = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        yield launched
        launched.close()


@pytest.fixture
def phone(browser):
    """Makes phones, and fails the test if a script on any of them did."""
    from tests.support.phone import Phone

    made = []

    def make(*args):
        made.append(Phone(browser, *args))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert not [error for each in made for error in each.errors]


@pytest.fixture(autouse=True, scope="session")
def calls_stay_on_loopback():
    """Whatever address a test comes up with, a server in this process calls no real service."""
    from crosscut.notify import calling

    make = calling.make

    async def guarded(transport, call):
        stood_in = getattr(transport, "stands_in", False)
        assert stood_in or call.url.startswith("http://127.0.0.1:")
        return await make(transport, call)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(calling, "make", guarded)
        yield
