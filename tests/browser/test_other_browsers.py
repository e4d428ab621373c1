import pytest

from tests.support import other_browsers
from tests.support.other_browsers import ENTER


@pytest.fixture(params=["firefox", "webkit"])
def window(request, tmp_path_factory):
    if not other_browsers.installed(request.param):
        pytest.skip(f"{request.param} is not installed. On Debian: firefox-esr, or webkit2gtk-driver and xvfb.")
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


def test_a_guest_joins_moves_whispers_through_an_x_card_and_outlasts_a_restart(server, window):
    ana, cy = server.table("Ana", "Cy")
    window.go(f"{server.url}/join/{ana.invite}")
    window.click("#name")
    window.type(f"Ben{ENTER}")
    window.wait_for("document.querySelector('body[data-live]') !== null")
    ana.do("start")
    window.click("button", "Send them to war")
    window.wait_for("!document.querySelector('[data-move=muster]')")

    window.click(".tabs button", "Journal")
    window.click("summary", "Whisper")
    window.click("#d-whisper .chip", "Cy")
    window.click("#whisper-text")
    window.type("meet me")
    ana.do("x_card")
    window.wait_for("!document.getElementById('x-card').hidden")
    server.stop()
    window.sees("No connection")
    server.start()
    ana.do("resume")
    window.sees("Play resumes.")
    window.type(f" at dusk{ENTER}")
    window.wait_for("document.getElementById('whisper-text').value === ''")
    assert cy.texts()[-1] == "Ben whispers to Cy: “meet me at dusk”" and "dusk" not in str(ana.texts())
    assert window.value("document.querySelector('#d-whisper .audience').textContent") == "Only to \u2068Cy\u2069"
    assert window.value("document.querySelector('.too-old').offsetParent") is None
