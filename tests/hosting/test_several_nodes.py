"""Two servers on one PostgreSQL database, with no sticky routing."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from crosscut.errors import Unavailable
from crosscut.store import postgres
from crosscut.tables import peers, presence
from crosscut.tables.peers import Peers
from tests.hosting.load import Talker, each_word_once_in_order, on, progress, said
from tests.support.servers import Process, Server, frame, until


@pytest.fixture
def nodes(cluster):
    """Makes the pair. Without `notes` or `polls`, a server hears nothing of the other by that means."""
    made = []

    def make(*, notes=True, polls=True, presence=3600):
        patch.setattr(peers, "POLL_SECONDS", 0.05 if polls else 3600)
        patch.setattr(peers, "PRESENCE_SECONDS", presence)
        if not notes:
            patch.setattr(postgres.PostgresStore, "announce", lambda self, note: None)
        url = cluster.database()
        made.extend(Server(url) for _ in "ab")
        with psycopg.connect(url, autocommit=True) as db:
            listening = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
            until(lambda: db.execute(f"{listening} AND state = 'idle'").rowcount == 2)
        return made

    with pytest.MonkeyPatch.context() as patch:
        yield make
        for each in made:
            each.stop()


def commits(server):
    with psycopg.connect(server.db) as db:
        return [json.loads(body) for (body,) in db.execute("SELECT body FROM crosscut_commits ORDER BY seq")]


def test_a_whole_game_can_be_played_with_each_request_going_to_the_other_node(nodes):
    a, b = nodes(notes=False, polls=False)
    host = a.host(options={"periods": 1})
    seats = {seat.id: seat for seat in (host, b.join(host.invite, "Ben"), a.join(host.invite, "Cy"))}
    on(b, host).do("start")
    while waiting := on(a, host).view()["waiting"]:
        seat = seats[waiting[0]["seat"]]
        offer = next(each for each in on(a, seat).view()["offers"] if each["kind"] == "play")
        assert on(b, seat).post(offer["id"], offer["default"]).status_code == 200
        assert on(a, seat).view() == on(b, seat).view()
        a, b = b, a
    assert host.view()["over"]
    assert on(a, host).journal() == on(b, host).journal()


def test_the_same_move_sent_to_both_nodes_at_once_counts_once(nodes):
    a, b = nodes()
    ana, words = a.host(), [f"word-{n}" for n in range(15)]
    with ThreadPoolExecutor(2) as threads:
        for word in words:
            sent = [threads.submit(on(node, ana).post, "say", {"text": word}, word) for node in (a, b)]
            assert [each.result().status_code for each in sent] == [200, 200]
    assert said(on(b, ana)) == words


def test_people_joining_at_once_on_both_nodes_each_get_a_seat_of_their_own(nodes):
    a, b = nodes()
    ana = a.host()
    with ThreadPoolExecutor(6) as threads:
        joined = list(threads.map(lambda node: node.join(ana.invite, "Sam"), [a, b] * 3))
    assert sorted(seat.id for seat in joined) == [f"s{n}" for n in range(2, 8)]
    assert all(on(node, seat).view()["you"]["id"] == seat.id for seat in joined for node in (a, b))


def test_a_removal_a_new_invite_an_erasure_and_a_deletion_hold_on_the_other_node_at_once(nodes):
    a, b = nodes(notes=False, polls=False)
    ana, ben, cy = a.table("Ana", "Ben", "Cy")
    ana.do("say", text="word-regretted")
    assert said(on(b, ben)) == ["word-regretted"]
    ana.do("erase_all_words")
    assert said(on(b, ben)) == []
    ana.do("remove_seat", seat=cy.id)
    assert on(b, cy).get().status_code == on(b, cy).post("pause").status_code == 401
    invite = ana.do("change_invite")["invite"]
    assert b.http.post("/api/join", json={"invite": ana.invite, "name": "Dee"}).status_code == 404
    b.join(invite, "Dee")
    ana.do("delete_table")
    assert on(b, ben).get().status_code == 401
    assert commits(a) == []


def test_an_undo_on_one_node_holds_on_the_other_with_no_replay(nodes, monkeypatch):
    a, b = nodes(notes=False, polls=False)
    ana, ben = a.table("Ana", "Ben")
    ana.do("start")
    before = on(b, ben).view()["board"]
    ben.do("muster")
    assert on(b, ben).view()["board"] != before
    ben.do("undo")
    monkeypatch.setattr("crosscut.tables.loading.replayed", None)
    assert on(b, ben).view()["board"] == before
    assert on(b, ben).journal() == ben.journal()


def test_moving_a_seat_to_one_device_alone_holds_on_the_other_node_though_it_makes_no_commit(nodes):
    a, b = nodes(notes=False, polls=False)
    ana = a.host()
    assert on(b, ana).get().status_code == 200
    length = len(commits(a))
    with httpx.Client(trust_env=False) as phone:
        page = phone.post(f"{a.url}/seat/{ana.token}").headers["location"]
        link = re.search(r"/seat/[\w-]+", phone.post(f"{b.url}{page}/link").text)[0]
        with httpx.Client(trust_env=False) as laptop:
            laptop.post(f"{b.url}{link}", data={"alone": "on"})
            assert laptop.get(f"{a.url}{page}").status_code == 200
        assert [phone.get(f"{node.url}{page}").status_code for node in (a, b)] == [404, 404]
    assert ana.get().status_code == 401
    assert len(commits(a)) == length


@pytest.mark.parametrize("means", [{"polls": False}, {"notes": False}], ids=["by notification", "by polling"])
def test_a_socket_on_one_node_follows_moves_and_revocations_on_the_other(nodes, means):
    a, b = nodes(**means)
    ana, ben = a.table("Ana", "Ben")
    with on(b, ben).live() as live:
        frame(live)
        ana.do("say", text="hello")
        assert frame(live)["lines"][0]["text"] == "Ana: “hello”"
        ana.do("remove_seat", seat=ben.id)
        with pytest.raises(ConnectionClosed, match="4404"):
            frame(live)


def test_a_bot_moves_once_however_many_nodes_hold_its_table(nodes):
    a, b = nodes()
    ana = a.host(options={"periods": 1})
    for _ in range(3):
        ana.do("add_bot")
    with ana.live(), on(b, ana).live() as live:
        ana.do("start")
        while not (view := frame(live, 30)["view"])["over"]:
            for offer in [each for each in view["offers"] if each["kind"] == "play"][:1]:
                assert ana.post(offer["id"], offer["default"]).status_code in (200, 409)
    log = commits(a)
    assert [commit["seq"] for commit in log] == list(range(len(log)))
    couples = ana.view()["board"]["couples"]
    assert {couple["seat"] for couple in couples} == {"s1", "s2", "s3", "s4"}
    assert len(couples) == 4
    assert on(b, ana).journal() == ana.journal()


def test_a_vote_waits_for_someone_who_is_connected_to_the_other_node(nodes, monkeypatch):
    a, b = nodes(presence=0.02)
    ana, ben = a.table("Ana", "Ben")
    here = a.registry.rooms[ana.table]
    with on(b, ben).live() as live:
        frame(live)
        # As though this node had last heard from Ben itself long ago.
        here.presence._opened -= 2 * presence.QUIET_SECONDS
        here.presence._heard.clear()
        until(lambda: ben.id not in here._quiet())
        ana.do("reissue", seat=ben.id)
        assert ana.view()["votes"][0]["undecided"] == ["Ben"]


def test_a_request_gives_up_on_the_database_in_its_own_time_whatever_is_ahead_of_it():
    class Silent:
        patience, announce = 0.01, None

        async def marks(self, tables):
            await asyncio.Future()

    with pytest.raises(Unavailable, match="cannot read its database"):
        asyncio.run(asyncio.wait_for(Peers(Silent(), {}).check(), 30))


def test_while_postgres_is_down_nothing_stale_is_served_and_health_says_so(nodes, cluster, monkeypatch):
    monkeypatch.setattr(postgres, "PATIENCE_SECONDS", 1)
    a, b = nodes()
    ana = a.host()
    with on(b, ana).live() as live:
        frame(live)
        cluster.crash()
        try:
            replies = (ana.get(), ana.post("say", {"text": "word-1"}, "one"), a.http.get("/healthz"))
            assert [reply.status_code for reply in replies] == [503] * 3
        finally:
            cluster.start()
        until(lambda: ana.post("say", {"text": "word-1"}, "one").status_code == 200)
        assert [line["text"] for line in frame(live, 30)["lines"]] == ["Ana: “word-1”"]


def test_killing_nodes_and_crashing_postgres_under_load_loses_and_doubles_nothing(cluster):
    url = cluster.database()
    running = [Process(url), Process(url)]
    try:
        urls = [node.url for node in running]
        talkers = [Talker(seat, urls) for seat in running[0].table("Ana", "Ben", "Cy", "Dee")]
        for victim in (0, 1):
            progress(talkers)
            running[victim].kill()
            progress(talkers)
            running[victim] = Process(url)
            urls[victim] = running[victim].url
            progress(talkers)
            cluster.crash()
            cluster.start()
        progress(talkers)
        for node in running:
            each_word_once_in_order(talkers, node)
    finally:
        for node in running:
            node.kill()
