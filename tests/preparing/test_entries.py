"""Writing entries at a table: what is stored, what is refused, and who can tell."""

import re
from itertools import combinations

import pytest

from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.tables import archive, log
from tests.support.preparing import copy, load, on_page, opened, save, saved_pack, table_of

MISSION = packs.built_in(GAMES["team-play"]).missions[0]
SECRET = "The Glasshouse"


def names(entries):
    return [each.name for each in entries]


def test_a_new_setting_is_chosen_in_the_lobby_and_the_seats_are_kept(server):
    ana, ben = server.table("Ana", "Ben")
    copy(ana, "settings", "ypres", name="Thé Ice", opening="The ship was nipped in May.").raise_for_status()
    (field,) = [each for each in ana.offer("change_options")["fields"] if each["name"] == "setting"]
    assert field["options"][-1] == {"value": "own-the-ice", "label": "Thé Ice"}
    assert "change_options" not in [offer["move"] for offer in ben.view()["offers"]]
    ana.do("change_options", setting="own-the-ice")
    ana.do("start")
    server.stop()
    server.start()
    assert "The ship was nipped in May." in ben.get("/chronicle").text
    assert [seat["name"] for seat in ben.view()["seats"]] == ["Ana", "Ben"]
    assert "change_options" not in [offer["move"] for offer in ana.view()["offers"]]


def test_a_save_stores_only_what_changed_and_a_retry_counts_once(server):
    ana = server.host("team-play")
    save(ana, opened(ana, "missions", MISSION.id), briefing="Go quietly.").raise_for_status()
    assert [copy(ana, "missions", MISSION.id, "once", name=SECRET).status_code for _ in range(2)] == [200, 200]
    _, reworded, added = archive.read(ana.get("/archive").content)[0]
    assert len(log.encode(reworded)) < 200 and len(log.encode(added)) < len(log.encode(MISSION)) + 200
    missions = saved_pack(ana).missions
    assert names(missions).count(SECRET) == 1 and missions[0].briefing == missions[-1].briefing == "Go quietly."


def test_an_edit_of_what_has_changed_is_refused_with_the_new_value(server):
    ana = server.host("team-play")
    sheet, other = opened(ana, "missions", MISSION.id), opened(ana, "rivals")
    save(ana, sheet, briefing="From the laptop.").raise_for_status()
    refusal = save(ana, sheet, briefing="From the phone.")
    assert refusal.status_code == 409 and refusal.json()["now"]["briefing"] == "From the laptop."
    assert saved_pack(ana).missions[0].briefing == "From the laptop."
    save(ana, sheet | {"opened": refusal.json()["opened"]}, briefing="From the phone.").raise_for_status()
    save(ana, other, name="Late Shift", points=3, form=1).raise_for_status()
    assert saved_pack(ana).missions[0].briefing == "From the phone."


def test_an_edit_follows_its_entry_when_others_move_and_never_lands_on_another(server):
    ana = server.host("team-play")
    first, second, third = (opened(ana, "rivals", each.name) for each in saved_pack(ana).rivals[:3])
    save(ana, first, does="remove").raise_for_status()
    save(ana, third, does="raise").raise_for_status()
    save(ana, second, points=77).raise_for_status()
    assert save(ana, first, points=1).status_code == 409
    assert opened(ana, "rivals", first["value"]["name"])["opened"] is None
    rivals = saved_pack(ana).rivals
    assert names(rivals[:2]) == [third["value"]["name"], second["value"]["name"]] and rivals[1].points == 77


def test_a_mistake_has_its_place_in_the_form_and_no_key_or_id(server):
    ana = server.host("team-play")
    sheet = opened(ana, "missions", MISSION.id)
    scene = sheet["value"]["scenes"][0]
    for changes, path, text in [
        ({"name": " "}, ["name"], "This cannot be empty."),
        ({"name": "x" * 81}, ["name"], "The limit is 80 characters."),
        ({"scenes": []}, ["scenes"], "Give at least 1."),
        ({"scenes": [scene, scene | {"steps": 99}]}, ["scenes", 1, "steps"], "Give 12 or less."),
        ({"scenes": [scene | {"steps": 1}]}, ["scenes", 0, "beats"], "Give at most one for each step."),
    ]:
        assert save(ana, sheet, **changes).json()["mistakes"] == [{"text": text, "path": path}]
    foe = opened(ana, "foes", scene["foes"][0])
    told = save(ana, foe, does="remove").json()["mistakes"][0]
    assert (
        told["path"] is None and f"› {MISSION.name} › " in told["text"] and f"“{foe['value']['name']}”" in told["text"]
    )
    assert table_of(server, ana).length == 1


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b'{"section": "nowhere"}', b'{"section": ""}', b'{"section": "missions", "does": "remove"}']
    + [
        b'{"section": "missions", "value": %b}' % each
        for each in (b"{}", b'{"name": 3, "scenes": {"a": [[]]}}', b'{"a":' * 3000)
    ],
    ids=range(9),
)
def test_nonsense_is_refused_and_changes_nothing(server, body):
    ana = server.host("team-play")
    assert on_page(ana, "/prepare/change?id=1", "POST", content=body).status_code in (400, 404, 409)
    assert table_of(server, ana).length == 1


def test_once_the_game_has_started_entries_keep_their_places(server):
    ana, _, _ = server.table("Ana", "Ben", "Cho", game="team-play")
    ana.do("start")
    sheet = opened(ana, "missions", saved_pack(ana).missions[1].id)
    assert [save(ana, sheet, does=does).status_code for does in ("remove", "raise")] == [409, 409]
    save(ana, sheet, name=SECRET).raise_for_status()
    assert table_of(server, ana).match.pack.missions[1].name == SECRET


def _all_that_reaches(seat):
    paths = "", "/table-tab", "/lines?before=999", "/chronicle", "/sheets", "/pack.toml", "/prepare", "/prepare/notes"
    return [seat.view(), seat.journal(), seat.get("/pack").text, *(on_page(seat, path).text for path in paths)]


@pytest.mark.parametrize("started", [False, True])
def test_players_cannot_tell_that_anything_was_prepared(server, started):
    ana, ben, _ = server.table("Ana", "Ben", "Cho", game="team-play")
    if started:
        ana.do("start")
    before = _all_that_reaches(ben)
    with ben.live() as live:
        live.recv(10)
        copy(ana, "missions", MISSION.id, name=SECRET).raise_for_status()
        assert _all_that_reaches(ben) == before
        with pytest.raises(TimeoutError):
            live.recv(0.3)
    assert save(ben, opened(ana, "missions", MISSION.id), name="Mine").status_code == 404
    assert load(ben, ana.get("/pack").content).status_code == 404
    assert on_page(ben, "/prepare/playtest?seats=4", "POST").status_code == 404


def test_what_is_prepared_goes_with_the_chair_and_a_host_cannot_take_it(server):
    ana, ben, cho = server.table("Ana", "Ben", "Cho", game="team-play")
    ana.do("hand_gm", seat=ben.id)
    copy(ben, "missions", MISSION.id, name=SECRET).raise_for_status()
    assert ana.post("hand_gm", {"seat": ana.id}).status_code == 422 and ana.get("/pack").status_code == 404
    ben.do("hand_gm", seat=cho.id)
    assert SECRET in names(saved_pack(cho).missions) and ben.get("/pack").status_code == 404


def test_with_no_gm_the_host_prepares_only_in_the_lobby(server):
    ana, ben, *_ = server.table("Ana", "Ben", "Cho", "Dev", "Eve", game="conspiracy")
    sheet = opened(ana, "scenarios", saved_pack(ana).scenarios[0].id)
    assert on_page(ben, "/prepare").status_code == 404
    ana.do("start")
    assert [save(ana, sheet, name="Late").status_code, on_page(ana, "/prepare").status_code] == [404, 404]


def test_an_undo_from_before_a_save_keeps_the_save(server):
    ana, ben, _ = server.table("Ana", "Ben", "Cho", game="team-play")
    ana.do("start")
    board = ben.view()["board"]
    ben.do(next(offer["move"] for offer in ben.view()["offers"] if offer["kind"] == "play"))
    assert ben.view()["board"] != board
    copy(ana, "missions", MISSION.id, name=SECRET).raise_for_status()
    ben.do("undo")
    assert ben.view()["board"] == board
    match = table_of(server, ana).match
    assert SECRET in names(match.pack.missions)
    server.stop()
    server.start()
    assert table_of(server, ana).match == match


def test_erasing_ones_words_leaves_what_was_prepared(server):
    ana, _ = server.table("Ana", "Ben")
    copy(ana, "settings", "ypres", name=SECRET).raise_for_status()
    ana.do("change_options", setting="own-the-glasshouse")
    ana.do("say", text="Ready?")
    ana.do("start")
    ana.do("erase_all_words")
    assert "Prepare" in ana.offer("erase_all_words")["confirm"] and SECRET in names(saved_pack(ana).settings)
    assert "Ready?" not in str(ana.journal())


def test_an_archive_holds_what_was_prepared_before_the_table_agreed_and_no_more(server):
    ana, ben = server.table("Ana", "Ben")
    copy(ana, "settings", "ypres", name="Before").raise_for_status()
    ana.do("change_options", setting="own-before")
    ana.do("agree_archive")
    copy(ana, "settings", "ypres", name=SECRET).raise_for_status()
    saved = ben.get("/archive").raise_for_status().content
    assert SECRET.encode() not in saved
    assert server.http.post("/api/archives", content=saved).status_code == 201
    table = archive.read(saved)[1]
    assert table.pack.settings[-1].name == "Before" and table.options["setting"] == "own-before"
    # This can be seen, and may hang on what was left out.
    ana.do("change_options", setting="own-the-glasshouse")
    assert ben.get("/archive").status_code == 409


def _again(server, seat):
    reply = on_page(seat, "/again", "POST")
    return server.registry.rooms[re.search("/t/([^/]+)", reply.headers["location"])[1]].table


@pytest.mark.parametrize(("asker", "carried"), [(0, ["Played", SECRET]), (1, ["Played"])])
def test_play_again_gives_what_was_never_played_only_to_its_preparer(server, asker, carried):
    ana, ben = seats = server.table("Ana", "Ben", options={"periods": 1})
    for name in ("Played", SECRET):
        copy(ana, "settings", "ypres", name=name).raise_for_status()
    ana.do("change_options", setting="own-played")
    ana.do("start")
    while waiting := ana.view()["waiting"]:
        mover = ana if waiting[0]["seat"] == ana.id else ben
        mover.post(next(offer["id"] for offer in mover.view()["offers"] if offer["kind"] == "play")).raise_for_status()
    keeper = next(seat for seat in seats if seat.view()["you"]["gm"])
    assert SECRET in names(saved_pack(keeper).settings)
    table = _again(server, sorted(seats, key=lambda seat: seat is not keeper)[asker])
    assert names(table.pack.settings[len(table.as_opened.pack.settings) - len(carried) :]) == carried
    assert table.options["setting"] == "own-played"


def test_a_player_who_asks_to_play_again_in_mid_game_gets_nothing_prepared(server):
    ana, ben = server.table("Ana", "Ben")
    copy(ana, "settings", "ypres", name=SECRET).raise_for_status()
    ana.do("change_options", setting="own-the-glasshouse")
    assert _again(server, ben).pack == packs.built_in(GAMES["far-apart"])


def test_an_option_left_at_the_packs_default_follows_the_pack(server):
    ana = server.host("team-play")
    save(ana, opened(ana, ""), team="Night Ferry").raise_for_status()
    assert table_of(server, ana).options["team"] == "Night Ferry"
    far = server.host()
    copy(far, "settings", "ypres", name=SECRET).raise_for_status()
    far.do("change_options", setting="own-the-glasshouse")
    save(far, opened(far, "settings", "own-the-glasshouse"), does="remove").raise_for_status()
    assert table_of(server, far).options["setting"] == "ypres"


def test_a_playtest_is_of_the_tables_own_pack_and_options(server):
    ana = server.host("conspiracy")
    scenario = saved_pack(ana).scenarios[0]
    cast = opened(ana, "scenarios", scenario.id)["value"]["characters"]
    assert any(
        copy(ana, "scenarios", scenario.id, name="Few", characters=list(few)).is_success
        for few in combinations(cast, 9)
    )
    ana.do("change_options", scenario="own-few")
    assert on_page(ana, "/prepare/playtest?seats=10", "POST").status_code == 400
    played = on_page(ana, "/prepare/playtest?seats=5", "POST").raise_for_status().json()["html"]
    assert any(label in played for label in GAMES["conspiracy"].metric_labels.values())
