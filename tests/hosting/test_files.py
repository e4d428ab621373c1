"""Uploads and downloads are bounded, and are no other table's concern."""

import asyncio
import gc
import re
import socket
import time

import pytest
from markdown_it import MarkdownIt

from crosscut import limits
from crosscut.errors import Invalid, TooLarge, Unavailable
from crosscut.store import base
from crosscut.tables import chronicle, registry, room
from crosscut.web import compression, file_jobs, workers
from crosscut.web.workers import Worker
from tests.hosting.load import said
from tests.support.servers import Seat, Server, until

MB = 2**20


def spinning():
    yield re.match("(a+)+$", "a" * 99 + "b")


def sleeping():
    yield time.sleep(99)


def greedy():
    yield len(bytearray(500 * MB))


def refusing():
    raise Invalid("No good.")


def echoing(*words):
    yield from words


@pytest.mark.parametrize(
    ("job", "seconds", "kind", "cause"),
    [
        (spinning, 2, TooLarge, "more than 2 seconds"),
        (greedy, 10, TooLarge, "more than 300 MB"),
        (refusing, 10, Invalid, "No good"),
    ],
)
def test_a_job_past_a_limit_is_refused_by_name_and_the_next_is_done(job, seconds, kind, cause, monkeypatch):
    monkeypatch.setattr(workers, "WALL_FACTOR", 30)

    async def main():
        worker, kept = Worker(300 * MB, seconds, stays=True), []
        with pytest.raises(kind, match=cause):
            await worker.run(kept.append, job)
        await worker.run(kept.append, echoing, "one", "two")
        worker.close()
        return kept

    assert asyncio.run(main()) == ["one", "two"]


def test_a_job_that_uses_no_processor_is_stopped_by_the_clock():
    with pytest.raises(TooLarge, match=r"more than 0\.1 seconds"):
        asyncio.run(Worker(300 * MB, 0.1, stays=True).run(print, sleeping))


def stalled_upload(server, sent=b"{"):
    connection = socket.create_connection(("127.0.0.1", server.port), 30)
    connection.sendall(b"POST /api/archives HTTP/1.1\r\nhost: here\r\ncontent-length: 999999\r\n\r\n" + sent)
    server.http.get("/healthz")
    return connection


def test_a_stalled_upload_holds_up_no_import_until_all_the_room_for_uploads_is_taken(server, monkeypatch):
    saved = server.host().get("/archive").content
    monkeypatch.setattr(limits, "UPLOADS_BYTES", len(saved) + 100)
    with stalled_upload(server):
        assert server.http.post("/api/archives", content=saved).status_code == 201
        with stalled_upload(server, b" " * 100):
            assert "512 MB" in server.http.post("/api/archives", content=saved).json()["detail"]
    until(lambda: server.http.post("/api/archives", content=saved).status_code == 201)


def test_the_host_key_is_checked_before_the_file_is_taken_in(tmp_path):
    server = Server(tmp_path / "test.db", host_key="sesame")
    try:
        page = server.http.get("/import").text
        assert page.index('name="host_key"') < page.index('name="archive"') and "accept=" not in page
        for kind, start in (
            (b"application/x-www-form-urlencoded", b"a=b"),
            (b"multipart/form-data; boundary=x", b'--x\r\ncontent-disposition: form-data; name="archive"\r\n\r\n'),
        ):
            with socket.create_connection(("127.0.0.1", server.port), 10) as connection:
                head = b"POST /import HTTP/1.1\r\nhost: here\r\ncontent-type: %b\r\ncontent-length: %d\r\n\r\n"
                connection.sendall(head % (kind, 30 * MB) + start + b" " * 100)
                assert connection.recv(12) == b"HTTP/1.1 401"
    finally:
        server.stop()


def test_an_import_form_sent_again_gives_the_same_table_and_a_fresh_form_another(server):
    saved = server.host().get("/archive").content

    def form():
        return {"once": re.search('name="once" value="(.+?)"', server.http.get("/import").text)[1]}

    def link(data):
        return re.search(r"/seat/[\w-]+", server.http.post("/import", data=data, files={"archive": saved}).text)[0]

    def tables():
        return len(asyncio.run(server.registry.store.listings()))

    first = form()
    assert (link(first), tables()) == (kept := link(first), 2)
    assert server.http.post(kept).status_code == 303
    assert link(form()) != kept and tables() == 3


def test_a_long_chronicle_is_made_elsewhere_and_reads_as_a_short_one_does(server, monkeypatch):
    ana, ben = server.table("Ana", "Ben")
    ana.do("start")
    ana.do("muster")
    ana.do("say", voice="Moth", text="One line\nand another\n\nThen <b>more</b>")
    ben.do("keep_secret", text="hush")
    server.http.cookies.set("crosscut", ana.token)
    paths = f"{ana.path}/chronicle", f"/t/{ana.table}/s1/chronicle"
    short = [server.http.get(path).text for path in paths]
    monkeypatch.setattr(chronicle, "SHORT_LINES", 0)
    monkeypatch.setattr(chronicle, "told", None)
    assert [server.http.get(path).text for path in paths] == short
    assert "One line<br />\nand another</p>\n<p>Then &lt;b&gt;more" in MarkdownIt().render(short[0])
    assert "Then &lt;b&gt;more" in short[1] and short[1].endswith("</html>")
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 100)
    assert "limit of 128 MB" in ana.get("/chronicle").json()["detail"]
    monkeypatch.setattr(limits, "CHRONICLE_COMMITS", 2)
    assert "limit of 250,000 moves" in ana.get("/chronicle").json()["detail"]


def test_an_uploaded_archive_of_too_many_moves_is_refused(server, monkeypatch):
    ana = server.host()
    ana.do("say", text="Hello")
    monkeypatch.setattr(limits, "CHRONICLE_COMMITS", 1)
    with pytest.raises(TooLarge, match="at most 250,000 moves"):
        list(file_jobs.read_archive(bytearray(ana.get("/archive").content)))


def test_a_page_compressed_in_pieces_is_the_same_page(server, monkeypatch):
    whole = server.http.get("/games/far-apart/rules", headers={"accept-encoding": "identity"})
    monkeypatch.setattr(compression, "PIECE_BYTES", 1000)
    monkeypatch.setattr(compression, "LONG_BYTES", 1000)
    pieces = server.http.get("/games/far-apart/rules")
    assert (pieces.headers["content-encoding"], pieces.headers["transfer-encoding"]) == ("gzip", "chunked")
    assert pieces.text == whole.text


def test_readers_of_long_pages_take_turns_with_play_and_a_stalled_one_holds_up_nobody():
    order = []

    async def long_page(scope, receive, send):
        await send({"type": "http.response.body", "body": bytes(3 * compression.PIECE_BYTES)})

    async def reading(message):
        order.extend("r" * bool(message["body"]))

    async def stalled(message):
        await asyncio.Future()

    async def run():
        app = compression.in_pieces(long_page)
        waiting = asyncio.create_task(app({}, None, stalled))
        readers = asyncio.gather(*(app({}, None, reading) for _ in range(4)))
        for _ in range(200):
            order.append("-")
            await asyncio.sleep(0)
        assert readers.done() and not waiting.done()

    asyncio.run(run())
    assert order.count("r") == 12 and "rr" not in "".join(order)


def test_no_full_collection_runs_during_an_erasure_and_they_come_back_after(server, monkeypatch):
    usual, during, reword = gc.get_threshold(), [], room.reword
    monkeypatch.setattr(room, "reword", lambda *args: during.append(gc.get_threshold()[2]) or reword(*args))
    ana = server.host()
    ana.do("say", text="Hello")
    ana.do("erase_all_words")
    assert during == [2**30] and gc.get_threshold() == usual


def imported(server, saved):
    reply = server.http.post("/api/archives", content=saved).json()
    return Seat(server.http, reply | reply["seats"][0])


def test_an_import_is_stored_in_parts_and_one_that_fails_halfway_leaves_nothing(location, monkeypatch):
    server = Server(location)
    try:
        ana, words = server.host(), [f"word-{n}" for n in range(7)]
        for word in words:
            ana.post("say", {"text": word})
        saved, write, written = ana.get("/archive").content, server.registry.store.write, []

        async def failing_once(asked):
            written.append(asked)
            if len(written) == 3:
                assert len(await server.registry.store.listings()) == 1
                raise Unavailable("No room.")
            await write(asked)

        monkeypatch.setattr(base, "PART_COMMITS", 3)
        monkeypatch.setattr(server.registry.store, "write", failing_once)
        assert server.http.post("/api/archives", content=saved).status_code == 503
        assert written[-1].deletes and written[-1].seq == 6
        assert said(imported(server, saved)) == words
        assert [len(each.commits) for each in written[4:]] == [3, 3, 2]
    finally:
        server.stop()


def test_an_imported_table_waits_on_disk_and_idle_long_tables_make_way_for_it(server, monkeypatch):
    saved = server.host().get("/archive").content
    monkeypatch.setattr(registry, "LONG_LOG_BYTES", 0)
    monkeypatch.setattr(registry, "LONG_LOGS_BYTES", 2.5 * len(saved))
    seats = [imported(server, saved) for _ in range(4)]
    assert len(server.registry.rooms) == 1
    with seats[0].live():
        for seat in seats[1:]:
            seat.view()
        assert [seat.table in server.registry._kept for seat in seats] == [True, False, False, True]
