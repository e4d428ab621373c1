import pytest

from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.web import starters

# The home page offers homebrew as its ready games. They share one board, so the first stands for all.
SHELF = [game for game in GAMES.values() if game.id != starters.GAME]
SHELF += [
    GAMES[starters.GAME].for_pack(packs.read(path.read_bytes(), GAMES)[1])
    for path in sorted(starters.FOLDER.glob("*.toml"))[:1]
]


@pytest.mark.parametrize("game", SHELF, ids=lambda game: game.id)
def test_a_newcomer_loads_under_150_kb_from_the_home_page_to_a_game_under_way(server, phone, game):
    guest, finished = phone(), []
    guest.page.on("requestfinished", lambda request: finished.append(request))
    guest.try_it(server.url, game.name)
    guest.page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(server.url) for request in finished)
    assert 20_000 < sum(request.sizes()["responseBodySize"] for request in finished) < 150_000
    guest.inspect(f"{game.id}-trial")
