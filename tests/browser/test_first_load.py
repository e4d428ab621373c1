import pytest

from crosscut.games import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_newcomer_loads_under_150_kb_from_the_home_page_to_a_game_under_way(server, phone, game):
    guest, finished = phone(), []
    guest.page.on("requestfinished", lambda request: finished.append(request))
    guest.try_it(server.url, game.name)
    guest.page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(server.url) for request in finished)
    assert 20_000 < sum(request.sizes()["responseBodySize"] for request in finished) < 150_000
    guest.inspect(f"{game.id}-trial")
