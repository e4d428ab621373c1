"""Every screen of every game is accessible, fits a phone, and has targets that a thumb can hit."""

import re
from random import Random

import pytest

from crosscut.games import GAMES
from crosscut.tables import archive
from tests.support.playing import ready, wander

every_game = pytest.mark.parametrize("game", GAMES)

SHOW = """(areas) => {
  for (const [area, html] of Object.entries(areas)) {
    const place = document.getElementById(`a-${area}`);
    if (place) place.innerHTML = html;
  }
  document.getElementById("panel-board").scrollTop = 0;
}"""
UNFOLD = "() => document.querySelectorAll('#panel-board details').forEach((each) => (each.open = true))"
SMALL_TARGETS = """() => [...document.querySelectorAll("#panel-board :is(button, summary, .button, .chip, .flag)")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 43.5)
  .map((each) => each.outerHTML.slice(0, 120))"""
CHOICES_BELOW_A_BUTTON = """() => [...document.querySelectorAll("#panel-board form[data-offer]")].filter((form) => {
  const parts = [...form.querySelectorAll("button:not([type=button]), input:not([type=hidden]), select, textarea")];
  return parts.some((each, at) => !each.matches("button") && parts[at - 1]?.matches("button"));
}).map((form) => form.id)"""


def different_screens(game):
    """A few screens that between them have every class and move that two whole games showed to anyone."""
    screens = {}
    for seed in range(2):
        table = ready(game, seed=seed)
        for _ in wander(table, Random(seed)):
            for viewer in {None, table.table.seats.gm, table.seats[-1], *table.waiting()[:1]}:
                areas = table.areas(viewer)
                found = re.findall(r' (?:class|data-move)="([^"]*)"', areas["board"] + areas["notices"])
                screens.setdefault(frozenset(re.sub(r"\d", "", " ".join(found)).split()), areas)
    unseen = set().union(*screens)
    while unseen:
        marks = max(screens, key=lambda each: (len(each & unseen), sorted(each)))
        unseen -= marks
        yield screens[marks]


@every_game
def test_every_state_of_the_board(server, phone, game):
    guest = phone().host(server.url, game, "Ana")
    guest.inspect(f"{game}-lobby")
    for number, areas in enumerate(different_screens(game)):
        guest.page.evaluate(SHOW, areas)
        guest.page.evaluate(UNFOLD)
        guest.inspect(f"{game}-board-{number}", "#panel-board")
        assert not guest.page.evaluate(SMALL_TARGETS)
        assert not guest.page.evaluate(CHOICES_BELOW_A_BUTTON)


@every_game
def test_every_tab_and_page_of_a_game_under_way(server, phone, game):
    table = ready(game)
    for _ in zip(range(60), wander(table, Random(0), meddling=0), strict=False):
        pass
    imported = server.http.post("/api/archives", content=archive.write(table.table, table.stored())).json()
    guest = phone()
    guest.page.goto(imported["seats"][0]["link"])
    guest.page.locator("button.primary").tap()
    guest.page.wait_for_selector("body[data-live]")
    here, invite = guest.page.url, guest.invite()
    for tab in ("Journal", "Binder", "Table", "Rules"):
        guest.tab(tab)
        guest.inspect(f"{game}-tab-{tab.lower()}", ".side")
    pages = {
        "chronicle": f"{here}/chronicle",
        "sheets": f"{here}/sheets",
        "blank": f"{here}/sheets?blank=true",
        "door": f"{server.url}/games/{game}",
        "rules": f"{server.url}/games/{game}/rules",
        "join": invite,
    }
    for name, url in pages.items():
        guest.page.goto(url)
        guest.inspect(f"{game}-{name}")
    phone().watch(invite).inspect(f"{game}-shared")


@pytest.mark.parametrize("path", ["", "import", "api/docs", "nowhere"])
def test_the_pages_outside_a_table(server, phone, path):
    guest = phone()
    guest.page.goto(f"{server.url}/{path}")
    guest.inspect(f"page-{path.replace('/', '-') or 'home'}")
