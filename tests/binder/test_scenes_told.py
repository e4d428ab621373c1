from random import Random

import pytest

from crosscut.games import GAMES
from tests.support.playing import ready, wander


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_opens_a_part_of_the_chronicle_with_its_face_and_not_its_back(game):
    table, seat = ready(game), "s1"
    for _ in zip(range(25), wander(table, Random(0), meddling=0), strict=False):
        pass
    table.do(seat, "write_card", title="Low tide", face="The **door** of [[Chapel|the chapel]] is clear.", back="Eel")
    table.do(seat, "lay_scene", card=table.table.state.binder.seen_by(seat).cards[-1].id)
    table.do(seat, "say", text="Who rang?", voice="Pim")
    story = table.chronicle(seat)
    assert "### Low tide\n\nThe door of the chapel is clear.\n\n> **Pim:** Who rang?" in story
    assert "Eel" not in story
