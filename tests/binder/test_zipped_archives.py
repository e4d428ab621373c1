"""Archives with pictures."""

import json
from zipfile import ZIP_BZIP2

from PIL import Image

from crosscut.binder import zips
from tests.binder.photos import colours, noise, pictured, plain, saved, sent, stored, unzipped, zipped
from tests.support.servers import Seat, Server, crosscut

PICTURE = f"pictures/{'a' * 32}.png"


def host_of(server, imported):
    return Seat(server.http, {**imported["seats"][0], "table": imported["table"]})


def test_an_archive_holds_only_the_pictures_that_were_agreed_to(served):
    ana, ben = served.table("Ana", "Ben")
    sent(ana, plain())
    ben.do("agree_archive")
    assert ana.get("/archive").json()["kind"] == "crosscut-archive"
    hidden = pictured(ben, "Hidden since", plain())
    assert ana.get("/archive").headers["content-type"] == "application/json"
    own, shown = pictured(ana, "The mill", plain("green")), pictured(ben, "The well", plain("blue"))
    ben.post("show_card", {"card": shown["id"]}).raise_for_status()
    reply = ana.get("/archive")
    assert reply.headers["content-type"] == "application/zip" and ".zip" in reply.headers["content-disposition"]
    files = unzipped(reply.content)
    assert files.keys() == {"archive.json", *(f"pictures/{card['picture']}.jpeg" for card in (own, shown))}
    assert hidden["picture"].encode() not in files["archive.json"]

    # Whatever has been slipped in since is left behind.
    files[f"pictures/{own['picture']}.jpeg"] = saved(Image.new("RGB", (9, 9), "green"), "JPEG", comment=b"PRIVATE")
    copy = host_of(served, served.http.post("/api/archives", content=zipped(files | {PICTURE: plain()})).json())
    assert colours(copy) == {"The mill": "green", "The well": "blue"} and len(stored(served, copy)) == 2
    assert b"PRIVATE" not in copy.get(f"/pictures/{own['picture']}").content
    assert "/seat/" in served.http.post("/import", files={"archive": reply.content}).text


def test_the_operator_exports_imports_and_backs_up_pictures(served, tmp_path):
    ana = served.host()
    card, _ = pictured(ana, "The mill", plain("green")), sent(ana, plain())
    crosscut("export", ana.table, "--db", served.db, "--output", tmp_path / "out.zip", check=True)
    files = unzipped((tmp_path / "out.zip").read_bytes())
    name = f"pictures/{card['picture']}.jpeg"
    assert files.keys() == {"archive.json", name}
    (tmp_path / "bad.zip").write_bytes(zipped(files | {name: b"%PDF"}))
    assert f"{name} in the zip: That is a PDF" in crosscut("import", tmp_path / "bad.zip", "--db", served.db).stderr
    imported = json.loads(crosscut("import", tmp_path / "out.zip", "--db", served.db, "--json").stdout)
    crosscut("backup", tmp_path / "backup.db", "--db", served.db, check=True)
    restored = Server(tmp_path / "backup.db")
    try:
        assert colours(host_of(restored, imported)) == {"The mill": "green"}
    finally:
        restored.stop()


def test_a_bad_zip_is_refused_with_its_cause_and_opens_no_table(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "DIRECTORY_BYTES", 300_000)
    server = Server(tmp_path / "test.db", picture_limit=1)
    try:
        good = {"archive.json": server.host().get("/archive").content}
        lying = bytearray(zipped({"archive.json": b" " * 2**22}))
        at = lying.rindex(b"PK\x01\x02") + 24
        lying[at : at + 4] = (100).to_bytes(4, "little")
        for body, status, cause in [
            (zipped(good)[:-9], 400, "cut short"),
            (bytes(lying), 400, "damaged"),
            (zipped({"word/document.xml": ""}), 400, "office document"),
            (zipped({"binder.json": "{}"}), 400, "binder file, not"),
            (zipped(good | {"../crosscut.db": ""}), 400, "no part of"),
            (zipped(good | {f"/{PICTURE}": plain()}), 400, "no part of"),
            (zipped(good, ZIP_BZIP2), 400, "compression"),
            (zipped(good | {PICTURE: "<svg >"}), 400, "SVG"),
            (zipped({"archive.json": bytes(64 * 2**20 + 1)}), 413, "64 MB"),
            (zipped(good | {PICTURE: bytes(20 * 2**20 + 1)}), 413, "20 MB"),
            (zipped(good | {PICTURE: noise(640)}), 413, "1 MB"),
            (zipped(good | {f"pictures/{n:032x}.png": "" for n in range(4000)}), 413, "too many files"),
        ]:
            reply = server.http.post("/api/archives", content=body)
            assert (reply.status_code, cause in reply.text) == (status, True), reply.text
    finally:
        server.stop()
    assert len(crosscut("tables", "--db", server.db).stdout.splitlines()) == 1
