"""Pictures at a table: who sees and uses each, and when it goes."""

import time
from contextlib import closing

import httpx

from crosscut.tables import pictures, registry
from tests.binder.photos import cards, colour, colours, noise, opened, pictured, plain, send, sent, stored
from tests.support.servers import Seat, Server, until

NOWHERE = "0" * 32


def answer(reply):
    return reply.status_code, reply.text, {name: value for name, value in reply.headers.items() if name != "date"}


def test_a_picture_cannot_be_told_from_none_until_its_card_is_shown(served):
    ana, ben, cho = served.table("Ana", "Ben", "Cho")
    card = pictured(ana, "The mill", plain("blue", (900, 600)))
    path, absent = f"/pictures/{card['picture']}", answer(ben.get(f"/pictures/{NOWHERE}"))
    assert absent[0] == 404 and answer(ben.get(path)) == answer(ben.get("/pictures/%00")) == absent
    ana.post("show_card", {"card": card["id"], "seat": ben.id}).raise_for_status()
    whole, small = ben.get(path), ben.get(f"{path}?small=true")
    assert (whole.headers["content-type"], whole.headers["cache-control"]) == ("image/jpeg", "no-store")
    assert (colour(whole.content), opened(whole.content).size) == ("blue", (900, 600))
    assert opened(small.content).size == (320, 213)
    assert answer(cho.get(path)) == answer(served.host().get(path)) == absent

    with closing(httpx.Client(base_url=served.url, trust_env=False)) as screen:
        screen.post(f"/join/{ana.invite}", data={"screen": "1"})
        assert screen.get(f"/t/{ana.table}/screen{path}").status_code == 404
        assert screen.post(f"/t/{ana.table}/screen/pictures", content=plain()).status_code == 404
        ana.post("show_card", {"card": card["id"]}).raise_for_status()
        assert screen.get(f"/t/{ana.table}/screen{path}").content == whole.content


def test_only_its_sender_or_keeper_can_put_a_picture_on_a_card(served):
    ana, ben = served.table("Ana", "Ben")
    card, spare = pictured(ana, "The mill", plain()), sent(ana, plain())
    ana.post("show_card", {"card": card["id"]}).raise_for_status()
    tries = [ben.post("write_card", {"title": "Mine", "picture": id}) for id in (card["picture"], spare, NOWHERE, "é")]
    assert {(each.status_code, each.text) for each in tries} == {(422, tries[0].text)} and len(cards(ben)) == 1
    ana.post("hand_over", {"seat": ben.id}).raise_for_status()
    ben.post("write_card", {"title": "Mine", "picture": card["picture"]}).raise_for_status()


def test_a_picture_is_deleted_with_its_last_card_or_its_senders_words(served):
    ana, ben = served.table("Ana", "Ben")
    first, other = pictured(ana, "The mill", plain()), pictured(ana, "The well", plain())
    ana.post("write_card", {"title": "The mill again", "picture": first["picture"]}).raise_for_status()
    spare, bens = sent(ana, plain()), sent(ben, plain())
    ana.post(first["edit"], {"picture": ""}).raise_for_status()
    assert stored(served, ana) == {first["picture"], other["picture"], spare, bens}
    ana.post("throw_away", {"id": cards(ana)[-1]["id"]}).raise_for_status()
    assert stored(served, ana) == {other["picture"], spare, bens}
    ana.post(other["edit"], {"picture": (newer := sent(ana, plain()))}).raise_for_status()
    assert stored(served, ana) == {newer, spare, bens}
    ana.post("erase_all_words").raise_for_status()
    assert stored(served, ana) == {bens} and ana.get(f"/pictures/{newer}").status_code == 404


def test_a_picture_left_on_no_card_is_swept_away(location, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    server = Server(location)
    try:
        ana = server.host()
        waiting = sent(ana, plain())
        monkeypatch.setattr(pictures, "LOOSE_SECONDS", 3)
        card, forgotten = pictured(ana, "The mill", plain()), sent(ana, plain())
        until(lambda: time.sleep(0.1) or ana.get(f"/pictures/{forgotten}").status_code == 404)
        assert stored(server, ana) == {waiting, card["picture"]}
    finally:
        server.stop()


def test_a_table_has_only_so_much_room_and_gets_it_back(served):
    ana = served.host()
    card = pictured(ana, "Static", noise(640))
    refused = send(ana, noise(640))
    assert refused.status_code == 413 and "1 MB" in refused.text and stored(served, ana) == {card["picture"]}
    assert send(served.host(), noise(640)).status_code == 201
    ana.post("throw_away", {"id": card["id"]}).raise_for_status()
    assert send(ana, noise(640)).status_code == 201


def test_a_bad_or_oversized_picture_is_refused_and_the_next_is_taken(server):
    ana = server.host()
    drawing, heavy = send(ana, b"<svg xmlns='a'/>"), send(ana, iter([b"\xff\xd8" + bytes(20 * 2**20)]))
    assert (drawing.status_code, heavy.status_code) == (400, 413) and "SVG" in drawing.text and "20 MB" in heavy.text
    assert not stored(server, ana)
    page, cookie = f"/t/{ana.table}/{ana.id}/pictures", {"cookie": f"crosscut={ana.token}"}
    id = server.http.post(page, content=plain("green"), headers=cookie).json()["picture"]
    assert colour(server.http.get(f"{page}/{id}", headers=cookie).content) == "green"


def test_no_screenshot_can_be_sent_while_roles_are_hidden(server):
    ana = server.host("conspiracy")
    early = sent(ana, plain())
    for _ in range(4):
        ana.do("add_bot")

    def begun_in_the_lobby():
        yield plain()[:10]
        time.sleep(0.3)
        ana.do("start")
        yield plain()[10:]

    for refused in send(ana, begun_in_the_lobby()), send(ana, plain()):
        assert refused.status_code == 422 and "prove a role" in refused.text
    assert stored(server, ana) == {early}
    ana.post("write_card", {"title": "The house", "picture": early}).raise_for_status()


def test_playing_again_carries_a_seats_pictures(served):
    ana, ben = served.table("Ana", "Ben")
    pictured(ana, "The mill", plain("green"))
    ben.post("show_card", {"card": pictured(ben, "The well", plain())["id"]}).raise_for_status()
    again = served.http.post(f"/t/{ana.table}/{ana.id}/again", headers={"cookie": f"crosscut={ana.token}"})
    served.http.cookies.clear()
    table, seat = again.headers["location"].split("/")[-2:]
    ana.post("erase_all_words").raise_for_status()
    ana = Seat(served.http, {"table": table, "seat": seat, "token": ana.token})
    assert colours(ana) == {"The mill": "green"} and len(stored(served, ana)) == 1
