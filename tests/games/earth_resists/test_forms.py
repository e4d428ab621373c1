"""What Earth Resists' forms open with, and the names that they take."""

import pytest

from crosscut.errors import Refused
from tests.games.earth_resists.war import STATION, begin, deploy, put
from tests.support.sitting import A, B


def test_correcting_someone_s_cover_leaves_them_where_they_are():
    table = deploy(begin())
    put(table, STATION, "1")
    table.do(A, "correct_position", who="1", cover=True)
    operative = table.state.posting("1")[2]
    assert (operative.place, operative.cover) == (STATION, True)


def test_two_characters_cannot_have_names_that_look_alike():
    table = begin()
    table.do(B, "rewrite", about="0", name="Moth")
    with pytest.raises(Refused, match="already a character called “Moth”"):
        table.do(B, "rewrite", about="1", name="moth")
    table.do(B, "rewrite", about="0", name="moth")
    assert table.state.who("0").name == "moth"
