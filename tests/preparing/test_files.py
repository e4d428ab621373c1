"""A pack file going into a table, and coming out of one."""

import threading
import time

import pytest
from msgspec.structs import replace

from crosscut import limits
from crosscut.engine import pack_joining, pack_mistakes, packs
from crosscut.engine.pack_writing import written
from crosscut.errors import TooLarge
from crosscut.games import GAMES
from tests.support.preparing import copy, load, on_page, opened, save, saved_pack, table_of

TEAM = GAMES["team-play"]
BUILT_IN = packs.built_in(TEAM)
MISSION = BUILT_IN.missions[0]
HEAD = 'format = 1\ngame = "team-play"\nextends = true\n'


def mission(id, name):
    return f'[[missions]]\nid = "{id}"\nname = "{name}"\nscenes = [{{name = "The café", goal = "Get in", steps = 2}}]\n'


def names(entries):
    return [each.name for each in entries]


def started(server):
    ana, _, _ = server.table("Ana", "Ben", "Cho", game="team-play")
    ana.do("start")
    return ana


def test_a_file_joins_a_running_table_once_and_takes_nothing_away(server):
    ana = started(server)
    copy(ana, "missions", MISSION.id, name="Mine").raise_for_status()
    save(ana, opened(ana, "foes", BUILT_IN.foes[0].id), name="Renamed").raise_for_status()
    before = saved_pack(ana)
    heist = replace(MISSION, id="heist", name="Heist")
    sparse = written(TEAM.id, replace(BUILT_IN, missions=(heist,), rivals=BUILT_IN.rivals[:1]))
    assert [load(ana, sparse).json() for _ in range(2)] == [{"changed": True}, {"changed": False}]
    assert saved_pack(ana) == replace(before, missions=(*before.missions, heist)) == table_of(server, ana).pack


def test_in_a_lobby_a_whole_file_is_as_if_the_table_had_been_opened_with_it(server):
    ana, own = server.host("team-play"), replace(BUILT_IN, missions=(replace(MISSION, id="heist", name="Heist"),))
    save(ana, opened(ana, "rivals"), name="Late Shift", points=3, form=1).raise_for_status()
    load(ana, written(TEAM.id, own)).raise_for_status()
    pack = saved_pack(ana)
    assert pack.rivals[-1].name == "Late Shift" and replace(pack, rivals=pack.rivals[:-1]) == own


@pytest.mark.parametrize(("existing", "stands"), [("keep", "Mine"), ("replace", "Theirs")])
def test_nothing_made_at_the_table_is_replaced_without_asking(server, existing, stands):
    ana = started(server)
    copy(ana, "missions", MISSION.id, name="Mine").raise_for_status()
    file = HEAD + mission("own-mine", "Theirs") + mission("more", "More")
    asked = load(ana, file)
    assert (
        asked.status_code == 409 and "Mine" in asked.json()["detail"] and "More" not in names(saved_pack(ana).missions)
    )
    load(ana, file, existing=existing).raise_for_status()
    assert names(saved_pack(ana).missions[-2:]) == [stands, "More"]


def test_a_file_is_checked_like_any_other(server):
    ana = started(server)
    for file, status, said in [
        (HEAD + "[[missions]]\nid = 'x'\nnme = 'X'\n", 400, "Did you mean name? See line 6."),
        ('format = 1\ngame = "far-apart"\nextends = true\n', 400, "must be team-play"),
        (b"", 400, "empty"),
        (b"#" * (limits.PACK_BYTES + 1), 413, "1 MB"),
    ]:
        reply = load(ana, file)
        assert reply.status_code == status and said in reply.json()["detail"]
    assert table_of(server, ana).pack == BUILT_IN
    load(ana, (HEAD + mission("cafe", "Café Noir")).replace("\n", "\r\n").encode("cp1252")).raise_for_status()
    assert saved_pack(ana).missions[-1].name == "Café Noir"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_saved_pack_reads_back_whole_and_is_no_larger_than_was_reckoned(game):
    pack = packs.built_in(game)
    saved = pack_joining.saved(game, pack, pack, None)
    assert packs.read(saved, GAMES)[1] == pack
    assert len(saved.encode()) <= pack_mistakes.bulk(packs.content_of(pack))[0] + 100 <= 1.25 * len(saved.encode())


@pytest.mark.parametrize("whole", [False, True])
def test_a_saved_pack_has_what_was_prepared_and_what_was_drafted(whole):
    prepared = replace(BUILT_IN, missions=(*BUILT_IN.missions, replace(MISSION, id="prepared", name="Prepared")))
    foe = replace(BUILT_IN.foes[0], id="drafted", name="Drafted")
    draft = replace(BUILT_IN, foes=(*BUILT_IN.foes, foe), rivals=()) if whole else {"foes": [foe]}
    saved = pack_joining.saved(TEAM, BUILT_IN, prepared, written(TEAM.id, draft, extends=not whole))
    expected = replace(prepared, foes=(*BUILT_IN.foes, foe), rivals=() if whole else BUILT_IN.rivals)
    assert packs.read(saved, GAMES)[1] == expected


def _far_apart_with(copies):
    pack = packs.built_in(GAMES["far-apart"])
    return replace(pack, settings=(*pack.settings, *(replace(pack.settings[0], id=f"s{n}") for n in range(copies))))


def _most_copies():
    one, two = (pack_mistakes.bulk(packs.content_of(_far_apart_with(n)))[0] for n in (0, 1))
    return (limits.PACK_BYTES - 100 - one) // (two - one + 4)


def test_a_pack_cannot_be_written_past_the_limit_for_a_file():
    full, over = (packs.content_of(_far_apart_with(_most_copies() + more)) for more in (0, 2))
    pack_mistakes.checked(GAMES["far-apart"], full, packs.content_of(_far_apart_with(0)))
    with pytest.raises(TooLarge):
        pack_mistakes.checked(GAMES["far-apart"], over, full)


def test_the_largest_pack_holds_up_no_other_table(server):
    ana, other = server.host(), server.host()
    full = _far_apart_with(_most_copies() - 1)
    file, lags, done = written("far-apart", full), [], threading.Event()

    def watch():
        # The loop's own processor time, which a busy machine does not stretch.
        clock = time.pthread_getcpuclockid(server._thread.ident)
        while not done.wait(0.02):
            began = time.clock_gettime(clock)
            other.view()
            lags.append(time.clock_gettime(clock) - began)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        load(ana, file).raise_for_status()
        on_page(ana, "/prepare").raise_for_status()
        copy(ana, "settings", "ypres", name="One more").raise_for_status()
        saved = ana.get("/pack").raise_for_status().content
    finally:
        done.set()
        watcher.join()
    assert packs.read(saved, GAMES)[1].settings[:-1] == full.settings
    assert max(lags) < 0.25
    print(len(saved), len(lags), max(lags))
