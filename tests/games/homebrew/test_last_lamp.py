from fractions import Fraction

import pytest

from crosscut import odds, simulate
from crosscut.conformance import CHECKS, Trial
from crosscut.games import GAMES
from tests.games.homebrew.files import FOLDER, LAST_LAMP, SALT_RUN, plays, read, table_of, values
from tests.support.sitting import A, B, C

FILE = FOLDER / "last_lamp.toml"
SECRETS = read(LAST_LAMP).lists["secrets"]


@pytest.mark.parametrize(
    ("stat", "faces", "light", "storm", "harm"),
    [("nerve", (5, 4), 1, 0, 0), ("craft", (5, 4), 1, 0, 1), ("nerve", (3, 3), 1, 0, 1), ("craft", (3, 3), 0, 1, 0)],
)
def test_the_first_outcome_that_holds_happens(stat, faces, light, storm, harm):
    table = table_of(LAST_LAMP)
    table.do(A, "face", stat=stat, faces=faces)
    assert (table.state.shared, values(table, "harm")) == ({"light": light, "storm": storm}, [harm, 0])


def test_a_hurt_keeper_is_passed_over_and_the_last_to_fall_ends_it():
    table = table_of(LAST_LAMP)
    for seat, faces in [(A, (3, 3)), (B, (1, 1))] * 3 + [(B, (3, 3))] * 3:
        assert table.waiting() == [seat]
        table.do(seat, "face", faces=faces)
    assert (table.state.ending, table.state.over) == ("dark", True)


def test_each_secret_is_dealt_once_and_reaches_only_its_owner():
    table = table_of(LAST_LAMP, 5)
    assert sorted(values(table, "secret")) == sorted(SECRETS)
    for viewer, own in [(None, None), *zip(table.seats, values(table, "secret"), strict=True)]:
        sent = str(table.output(viewer)) + str(table.game.for_state(table.state).rulebook)
        assert [each for each in SECRETS if each.partition("'")[0] in sent] == [own] * bool(own)


def test_the_table_takes_its_name_and_seats_from_the_file():
    table = table_of(LAST_LAMP, 1, lobby=True)
    assert "Last Lamp needs 2 to 5 seats" in table.offer(A, "start").blocked


def test_each_option_has_its_odds_unless_the_table_hides_them():
    table = table_of(LAST_LAMP)
    shown = [option.odds for option in table.offer(A, "face").field("stat").options]
    assert shown == ["hit 28% · cost 44% · miss 28%", "hit 17% · cost 42% · miss 42%"]
    table.do(A, "hide_odds")
    assert "28%" not in table.html(A)


def test_the_lab_takes_any_value_and_ignores_when():
    found = odds("homebrew.face", pack=FILE, **{"stat": "nerve", "me.nerve": 2, "me.harm": 3, "light": 4})
    assert found.outcomes == {"hit": Fraction(5, 12), "cost": Fraction(5, 12), "miss": Fraction(1, 6)}


def test_sensible_bots_see_more_dawns_than_random_ones():
    sensible, random = (
        simulate("homebrew", pack=FILE, games=300, seed=1, bots=b, jobs=1) for b in ("sensible", "random")
    )
    assert sensible.metrics["dawn"].mean + sensible.metrics["dark"].mean == pytest.approx(1)
    assert sensible.metrics["dawn"].mean > random.metrics["dawn"].mean


def test_a_latecomer_gets_a_character_a_secret_and_a_turn():
    table = table_of(LAST_LAMP)
    table.join("Cy")
    table.do(A, "face", faces=(6, 6))
    table.do(B, "face", faces=(6, 6))
    assert plays(table, C) == ["face"] and len(set(values(table, "secret"))) == 3


def test_a_table_is_opened_over_http_with_the_file_or_with_none(server):
    ana, _ = server.table("Ana", "Ben", game="homebrew", pack=LAST_LAMP)
    ana.do("start")
    server.dice.load(6, 6)
    ana.do("face", stat="craft")
    assert ana.view()["board"]["shared"] == {"light": 1, "storm": 0}
    alone = server.host(game="homebrew")
    alone.do("start")
    alone.do("done")
    assert "There the story ends." in alone.texts()


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_file_that_uses_most_of_the_format_passes_each_check(check):
    pack = read(SALT_RUN.replace("min = 2, max = 4", "min = 3, max = 3"))
    assert check(Trial(GAMES["homebrew"].for_pack(pack), pack))[0] in "123456789"
