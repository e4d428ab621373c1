import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import Process, Seat, Server, frame, until


def mustered(server, *names, **more):
    seats = server.table(*(names or ("Ana", "Ben", "Cy")), **more)
    seats[0].do("start")
    for seat in seats:
        seat.do("muster")
    return seats


def everything(seat):
    return seat.view(), seat.journal(), seat.get("/chronicle").text


def test_defaults_alone_play_a_game_beside_a_bot(server):
    ana = server.host(options={"periods": 2})
    ana.do("add_bot")
    ana.do("start")

    def step():
        view = ana.view()
        for offer in [o for o in view["offers"] if o["kind"] == "play" and not o["blocked"]][:1]:
            assert ana.post(offer["id"], offer["default"]).status_code == 200
        return view["over"]

    until(step)
    assert ana.texts()[-1] == "The game is over."


def test_no_byte_of_a_secret_reaches_another_seat_across_an_undo_and_a_reconnection(server):
    ana, ben, _ = mustered(server)
    with ben.live() as live:
        frames = [frame(live)]
        ana.do("keep_secret", text="the hidden thing")
        ben.do("challenge")
        ben.do("undo")
        while "takes back" not in json.dumps(frames[-1]):
            frames.append(frame(live))
    with ben.live("?after=0") as live:
        frames.append(frame(live))
    page = server.http.get(f"/t/{ben.table}/{ben.id}", headers={"cookie": f"crosscut={ben.token}"})
    sent = [frames, everything(ben), page.raise_for_status().text, ben.post("nothing").text, ben.get("/archive").text]
    assert "hidden thing" not in str(sent) and "hidden thing" in str(everything(ana))


def test_secret_moves_cause_no_push_and_move_no_counter(server):
    ana, ben, cy = mustered(server)
    with ben.live() as live:
        first = frame(live)
        for _ in range(3):
            ana.do("keep_secret", text="x")
            ana.do("whisper", seat=cy.id, text="y")
        ana.do("say", text="hello")
        second = frame(live)
    assert second == {
        "view": first["view"],
        "lines": [{"n": first["lines"][-1]["n"] + 1, "text": "Ana: “hello”", "replaces": None, "at": ANY}],
    }


def test_only_the_new_gm_has_the_gms_offers_and_the_old_one_learns_no_secret(server):
    ana, ben, cy = mustered(server)
    ana.do("hand_gm", seat=ben.id)
    ben.do("keep_secret", text="the plot")
    cy.do("challenge")
    assert {"pool", "skip"} <= {offer["move"] for offer in ben.view()["offers"]}
    assert not {"pool", "skip"} & {offer["move"] for offer in ana.view()["offers"]}
    assert "the plot" not in str(everything(ana))


def test_two_moves_at_once_both_count_and_a_loser_is_told_why(server):
    _, ben, cy = mustered(server)
    moves = [
        (seat, seat.offer("challenge")["id"], name) for seat, name in ((ben, "health"), (cy, "health"), (cy, "sanity"))
    ]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda move: move[0].post(move[1], {"attribute": move[2]}), moves))
    assert replies[0].status_code == 200 and sorted(reply.status_code for reply in replies[1:]) == [200, 409]
    assert "is at stake" in max(replies, key=lambda reply: reply.status_code).json()["detail"]


def test_a_double_tap_or_a_retry_after_a_restart_rolls_once(server):
    ana, ben, cy = mustered(server)
    ben.do("challenge")
    ana.do("pool")
    offer = ben.offer("roll_challenge")["id"]
    with ThreadPoolExecutor() as pool:
        assert [r.status_code for r in pool.map(lambda _: ben.post(offer, id="tap"), range(4))] == [200] * 4
    server.stop()
    server.start()
    assert ben.post(offer, id="tap").status_code == 200
    assert cy.post("say", {"text": "the same id from another seat"}, id="tap").status_code == 200
    assert sum(" wins, " in text or " loses, " in text for text in ana.texts()) == 1 and ana.texts() == ben.texts()


def test_new_tables_roll_different_dice(tmp_path):
    with Process(tmp_path / "db") as running:
        rolls = []
        for _ in range(2):
            ana, ben = mustered(running, "Ana", "Ben", options={"die": 100})
            ben.do("challenge")
            ana.do("pool", dice=15)
            ben.do("roll_challenge")
            rolls.append(ben.view()["board"]["couples"][1]["clash"]["contest"]["gm"])
    assert rolls[0] != rolls[1]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff\xfe", 400),
        (b"[" * 50_000, 400),
        (b'{"id": "a", "offer": "say", "args": {"text": ' + b"[" * 50_000 + b"]" * 50_000 + b"}}", 400),
        (b'{"id": "a", "offer": "say", "args": {"text": "\\ud800"}}', 400),
        (b"", 400),
        ({"offer": "say"}, 400),
        ({"id": "", "offer": "say", "args": {"text": "x"}}, 400),
        ({"id": "a", "offer": "say", "args": {"text": " "}}, 400),
        ({"id": "a", "offer": "say", "args": {"text": 7}}, 400),
        ({"id": "a", "offer": "say", "args": {"text": "x" * 20_001}}, 400),
        ({"id": "a", "offer": "say", "args": {"text": "x", "more": 1}}, 400),
        ({"id": "a", "offer": "say", "args": {"text": "x" * 300_000}}, 413),
        ({"id": "a", "offer": "start"}, 409),
        ({"id": "a", "offer": "fly"}, 409),
        ({"id": "a", "offer": "erase_words", "args": {"line": 1}}, 422),
    ],
    ids=range(16),
)
def test_a_bad_move_gets_its_error_and_changes_nothing(server, body, status):
    ana = server.host()
    before = everything(ana)
    content = body if isinstance(body, bytes) else json.dumps(body)
    reply = server.http.post(f"{ana.path}/moves", content=content, headers=ana.headers)
    assert (reply.status_code, bool(reply.json()["detail"])) == (status, True)
    assert everything(ana) == before


def test_bad_tokens_tables_and_openings_get_their_errors(server):
    ana, other, http = server.host(), server.host(), server.http
    new = {"game": "far-apart", "title": "T", "name": "N"}
    replies = [
        (401, http.get(ana.path)),
        (401, http.get(ana.path, headers={"authorization": "Bearer wrong"})),
        (401, http.get(ana.path, headers={"authorization": f"Bearer {ana.invite}"})),
        (404, http.get(ana.path, headers=other.headers)),
        (404, http.get("/api/tables/none", headers=ana.headers)),
        (404, http.get("/api/nothing")),
        (404, http.post("/api/join", json={"invite": ana.token, "name": "N"})),
        (400, ana.get("/journal?after=-1")),
        (400, http.post("/api/join", json={"invite": ana.invite, "name": "N" * 81})),
        (400, http.post("/api/tables", json=new | {"game": "chess"})),
        (400, http.post("/api/tables", json=new | {"options": {"die": 1}})),
        (400, http.post("/api/tables", json=new | {"options": {"dice": 6}})),
        (400, http.post("/api/tables", json=new | {"pack": "format ="})),
        (413, http.post("/api/tables", json=new | {"pack": "#" * 1_100_000})),
        (400, http.post("/api/archives", content=b'{"kind": "crosscut-archive", "for')),
    ]
    assert [(status, True) for status, _ in replies] == [(r.status_code, "detail" in r.json()) for _, r in replies]
    assert len(ana.view()["seats"]) == 1


def test_the_host_locks_removes_changes_the_invite_hands_over_and_deletes(server):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")

    def joining(invite):
        return server.http.post("/api/join", json={"invite": invite, "name": "Dee"}).status_code

    assert ben.post("lock").status_code == 409
    ana.do("lock")
    assert joining(ana.invite) == 409
    ana.do("unlock")
    fresh = ana.do("change_invite")["invite"]
    assert (joining(ana.invite), joining(fresh)) == (404, 201)
    with cy.live() as live:
        frame(live)
        ana.do("remove_seat", seat=cy.id)
        with pytest.raises(ConnectionClosed):
            frame(live)
    assert cy.get().status_code == 401
    ana.do("hand_hosting", seat=ben.id)
    ben.do("delete_table")
    assert ana.get().status_code in (401, 404) and joining(fresh) == 404


def test_a_vote_reissues_a_lost_seat_with_its_secrets(server):
    ana, ben, cy = mustered(server)
    cy.do("keep_secret", text="still mine")
    assert server.join(ana.invite, "Cy").id != cy.id
    ana.do("reissue", seat=cy.id)
    ben.do("vote", answer="yes")
    cy.do("vote", answer="yes")
    again = server.join(ana.invite, "cy")
    assert (again.id, again.view()["secrets"][0]["text"], cy.get().status_code) == (cy.id, "still mine", 401)


def test_an_archive_needs_everyone_and_carries_long_text_and_odd_names_to_another_server(server, tmp_path):
    ana, zoe = mustered(server, "Ana", "Zoë 李 🎲", title="Mud & Blood 1/2?")
    zoe.do("say", text="é" * 4999 + "!")
    assert ana.get("/archive").status_code == 409
    zoe.do("agree_archive")
    saved = ana.get("/archive")
    assert 'filename="Mud-Blood-1-2.crosscut.json"' in saved.headers["content-disposition"]
    assert not any(secret in saved.text for secret in (ana.token, zoe.token, ana.invite))
    other = Server(tmp_path / "other.db")
    imported = other.http.post("/api/archives", content=saved.content).json()
    again = Seat(other.http, imported | imported["seats"][1])
    assert everything(again) == everything(zoe) and "é" * 4999 + "!" in again.texts()[-2]
    again.do("challenge")
    other.stop()
    zoe.do("challenge")
    assert ana.get("/archive").status_code == 409


def test_erased_words_and_a_safety_moves_id_are_nowhere_on_disk(server):
    ana, ben = server.table("Ana", "Ben")
    ben.do("say", text="regrettable " * 900)
    ben.do("edit_words", line=len(ben.journal()), text="still regrettable")
    assert ben.post("x_card", id="telltale").status_code == 200
    ben.do("erase_words", line=len(ben.journal()) - 1)
    disk = b"".join(file.read_bytes() for file in server.db.parent.glob("test.db*"))
    assert b"Ana" in disk and b"regrettable" not in disk and b"telltale" not in disk
    assert "regrettable" not in str(everything(ana))


def test_the_description_covers_the_routes_and_has_a_page(server):
    spec = server.http.get("/api/openapi.json").json()
    assert {"/api/games", "/api/tables/{table}/moves", "/api/archives"} <= set(spec["paths"])
    assert {"you", "seats", "waiting", "offers"} <= set(spec["components"]["schemas"]["TableView"]["properties"])
    assert "POST /api/join" in server.http.get("/api/docs").text
