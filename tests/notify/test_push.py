"""Web Push, decrypted as a browser would."""

import pytest

from tests.notify.seats import change, channels, drained, page, play_until, subscribe, waited_for
from tests.support.servers import Server, until
from tests.support.services import APPLE, Subscriber, unbased


def test_the_stand_in_browser_reads_the_example_in_rfc_8291():
    private, auth = unbased("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"), unbased("BTBZMqHH6r4Tts7J_aSIgg")
    body = unbased(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert Subscriber("", private, auth).decrypt(body) == b"When I grow up, I want to be a watermelon"


def test_your_move_is_pushed_under_a_key_that_outlives_a_restart(server, services):
    ana, ben = seats = server.table("Ana", "🎲" * 80, title="李" * 80)
    subscribe(ben, services.subscriber())
    services.heard("Notifications are on.")
    server.stop()
    server.start()
    ana.do("start")
    play_until(seats, lambda: waited_for(ben))
    body = f"Your move, {'🎲' * 80}: {waited_for(ben)}."
    assert services.heard(body).json == {"title": "李" * 80, "body": body, "table": f"t/{ben.table}", "seat": ben.id}


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_called_no_more_and_a_new_one_takes_its_place(server, services, status):
    ana, ben = server.table("Ana", "Ben")
    services.script = [(status, {}, b"")]
    subscribe(ben, services.subscriber())
    until(lambda: channels(ben)[0]["ended"])
    ana.do("whisper", seat=ben.id, text="psst")
    drained(server)
    assert len(services.calls) == 1
    subscribe(ben, services.subscriber(f"{APPLE}2"))
    services.heard("Notifications are on.", "2")
    assert [each["place"] for each in channels(ben)] == ["this device"]
    change(ben, "stop-device")
    assert channels(ben) == []


def test_signing_out_other_devices_ends_their_pushes(server, services):
    _, ben = server.table("Ana", "Ben")
    subscribe(ben, services.subscriber())
    link = page(ben, data={"do": "link"}).text.split('id="seat-link" readonly value="')[1].partition('"')[0]
    opened = server.http.post("/open", data={"link": f"Here: {link}."})
    server.http.cookies.clear()
    ben.token = server.http.post(opened.headers["location"]).cookies["crosscut"]
    assert [each["place"] for each in page(ben, "/notify/channels").json()] == ["another device"]
    server.http.post(opened.headers["location"], data={"alone": "on"})
    assert page(ben, "/notify/channels").json() == []


def test_a_subscription_that_cannot_be_used_is_refused(server, services):
    ana, good = server.host(), services.subscriber().json
    for sent, status in (
        (good | {"endpoint": "https://elsewhere.example/x"}, 422),
        (good | {"keys": {**good["keys"], "auth": "short"}}, 400),
        (good | {"keys": {**good["keys"], "p256dh": "B" + "A" * 86}}, 400),
        (good | {"keys": {"p256dh": "é", "auth": ""}}, 400),
        ({"endpoint": 1}, 400),
    ):
        assert page(ana, "/notify/push", json=sent).status_code == status
    assert channels(ana) == []
    assert "Copy all of it" in server.http.post("/open", data={"link": "https://elsewhere.example/"}).text


def test_the_app_can_be_installed_under_a_sub_path(tmp_path):
    server = Server(tmp_path / "test.db", base_url="https://example.org/rpg/")
    try:
        assert 'rel="manifest" href="/rpg/manifest.webmanifest"' in server.http.get("/rpg/").text
        manifest = server.http.get("/rpg/manifest.webmanifest").json()
        assert (manifest["scope"], manifest["start_url"], manifest["display"]) == ("/rpg/", "/rpg/", "standalone")
        for icon in manifest["icons"]:
            png = server.http.get(icon["src"]).content
            assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
        assert server.http.get("/rpg/worker.js").headers["content-type"].startswith("text/javascript")
    finally:
        server.stop()
