import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from crosscut.web.workers import Worker
from tests.binder.photos import pictured, plain
from tests.support.servers import Seat, Server, crosscut

BROWSER = {"accept": "text/html"}


def answer(reply):
    return reply.status_code, reply.content, {name: value for name, value in reply.headers.items() if name != "date"}


def link_of(seat):
    link = seat.get("/chronicle/link").raise_for_status().json()["link"]
    return link and httpx.URL(link).path


def shared(*seats):
    for seat in seats:
        seat.do("share_chronicle")
    return link_of(seats[0])


def told(server):
    """Ana, Ben, a picture that the table has seen, and one that only Ben has."""
    ana, ben = server.table("Ana", "Ben")
    ana.do("say", text="The <i>mill</i> is dark.", voice="Pim")
    ben.do("say", text="Regrettable words.", voice="Wren")
    ana.do("say", text="Table talk.")
    ana.do("whisper", seat=ben.id, text="Hushed whisper.")
    ana.do("keep_secret", text="Hushed secret.")
    seen, unseen = pictured(ana, "The mill", plain(), back="Hushed back."), pictured(ana, "Hushed card", plain("blue"))
    ana.do("show_card", card=seen["id"])
    ana.do("show_card", card=unseen["id"], seat=ben.id)
    return ana, ben, seen, unseen


def test_a_link_takes_everyone_and_a_no_ends_the_asking(server):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    assert shared(ana, ben) is None and ana.get("/chronicle/link").json()["yet_to_agree"] == ["Cy"]
    cy.do("withdraw_chronicle")
    assert shared(cy, ana) is None
    ben.do("leave")
    assert server.http.get(shared(ana)).status_code == 200 and link_of(cy) == link_of(ana)


def test_a_link_holds_public_things_only_and_is_no_way_in(server):
    ana, ben, seen, unseen = told(server)
    link = shared(ana, ben)
    secret = link.rpartition("/")[2]
    for query in ("", "?dice=true", "?public=false&edit=true"):
        page = server.http.get(link + query, headers={"cookie": f"crosscut={ana.token}"})
        assert "The &lt;i&gt;mill&lt;/i&gt; is dark." in page.text and f"{link}/{seen['picture']}" in page.text
        hidden = "Hushed", "Table talk", ana.table, ana.invite, ana.token, unseen["picture"], "/t/", "/join/"
        assert not [each for each in hidden if each in page.text] and "set-cookie" not in page.headers
    assert server.http.get(f"{link}/{seen['picture']}").content == ana.get(f"/pictures/{seen['picture']}").content
    assert server.http.get(f"{link}/{unseen['picture']}").status_code == 404

    assert server.http.get(ana.path, headers={"authorization": f"Bearer {secret}"}).status_code == 401
    assert server.http.post("/api/join", json={"invite": secret, "name": "Eve"}).status_code == 404
    for path in (f"/seat/{secret}", f"/join/{secret}", f"/t/{ana.table}/chronicle", f"/story/{ana.invite}"):
        assert server.http.get(path, headers={"cookie": f"crosscut={secret.ljust(24, 'x')}"}).status_code == 404


def test_reading_a_link_loads_no_table_and_draws_each_state_of_it_once(server, monkeypatch):
    ana, ben, seen, _ = told(server)
    link = shared(ana, ben)
    server.stop(), server.start()
    jobs, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", lambda *args: jobs.append(args) or run(*args))
    with ThreadPoolExecutor(6) as readers:
        replies = list(readers.map(server.http.get, [link, f"{link}/{seen['picture']}"] * 6))
    assert {reply.status_code for reply in replies} == {200} and not server.registry.rooms
    # One who asks while the log is being read waits for the next drawing.
    assert 1 <= (drawings := len(jobs)) <= 2
    assert server.http.get(link).status_code == 200 and len(jobs) == drawings


@pytest.fixture
def nodes(location):
    """With PostgreSQL, the players are on one server and the reader is on another."""
    made = [Server(location) for _ in range(2 if "://" in location else 1)]
    yield made[0], made[-1]
    for each in made:
        each.stop()


def test_erased_and_left_out_things_leave_a_link_and_every_dead_link_gets_one_answer(nodes):
    server, reader = nodes[0], nodes[1].http
    ana, ben, seen, _ = told(server)
    link = shared(ana, ben)
    picture = f"/{seen['picture']}"
    nothing = [answer(reader.get("/story/mistyped" + part, headers=BROWSER)) for part in ("", picture)]

    def dead(link):
        return [answer(reader.get(link + part, headers=BROWSER)) for part in ("", picture)] == nothing

    assert (
        nothing[0][0] == 404
        and nothing[0][:2] == nothing[1][:2]
        and dead(link[:-1])
        and dead("/story/%00é")
        and not dead(link)
    )
    assert "Regrettable" in reader.get(link).text
    ben.do("erase_all_words")
    assert "Regrettable" not in reader.get(link).text
    ben.post("omit_passage", {"keys": f"card-{seen['id']}"}).raise_for_status()
    assert answer(reader.get(link + picture, headers=BROWSER)) == nothing[1]
    ben.post("restore_passage", {"keys": f"card-{seen['id']}"}).raise_for_status()
    assert reader.get(link + picture).status_code == 200

    server.join(ana.invite, "Cy").do("withdraw_chronicle")
    assert dead(link) and link_of(ana) is None
    ana.do("remove_seat", seat="s3")
    again = shared(ana, ben)
    assert dead(link) and reader.get(again).status_code == 200
    ana.do("delete_table")
    assert dead(again)


def test_an_imported_table_has_no_link_until_one_is_made_and_it_is_not_the_old_one(server):
    ana, ben = server.table("Ana", "Ben")
    link = shared(ana, ben)
    ben.do("agree_archive")
    assert link.rpartition("/")[2] not in ana.get("/archive").raise_for_status().text
    made = server.http.post("/api/archives", content=ana.get("/archive").content).raise_for_status().json()
    copy = Seat(server.http, {"table": made["table"], **made["seats"][0]})
    assert link_of(copy) is None
    copy.post("share_chronicle").raise_for_status()
    assert link_of(copy) not in (None, link)


def test_one_file_holds_its_pictures_and_fetches_nothing_from_the_browser_or_the_command(server, tmp_path):
    ana, ben, seen, unseen = told(server)
    public, own = (ben.get(f"/chronicle.html?public={each}") for each in ("true", "false"))
    assert 'filename="Test.html"' in public.headers["content-disposition"]
    for file, cards in ((public, [seen]), (own, [seen, unseen])):
        held = [b64decode(each) for each in re.findall(r'src="data:image/jpeg;base64,([^"]*)"', file.text)]
        assert held == [ben.get(f"/pictures/{card['picture']}").content for card in cards]
        assert not re.findall(r'<script|<link|src="(?!data:)|@import', file.text) and ana.table not in file.text
    assert "Hushed" not in public.text
    for name in ("story.HTML", "story.md"):
        assert crosscut("chronicle", ana.table, "--db", server.db, "--output", tmp_path / name).returncode == 0
    assert (tmp_path / "story.HTML").read_bytes() == public.content
    assert (tmp_path / "story.md").read_bytes() == ben.get("/chronicle?public=true").content
