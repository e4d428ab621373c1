"""A table with one of each thing that 0.2.0 added, stopped with a roll held and a vote open."""

import httpx

from tests.binder.photos import cards, colours, pictured, plain
from tests.support import preparing
from tests.support.servers import Seat, until
from tests.support.services import DISCORD


def held(server):
    """Plays it, and gives what its people hold."""
    ana, ben, cy = seats = server.table("Ana", "Ben", "Cy", title="The long winter")
    preparing.copy(ana, "settings", "ypres", name="Thé Ice", opening="The ship was nipped in May.").raise_for_status()
    ana.do("set_house_rules", text="Letters are read aloud.")
    ana.do("play_by_post")
    ana.do("set_webhook", url=DISCORD)
    chart = pictured(ana, "The chart", plain("blue"), face="North of [[The cairn]].", back="It is wrong.")
    pictured(ben, "The cairn", plain("green"))
    ana.do("add_clock", card=chart["id"], clock="The thaw")
    ana.do("lay_scene", card=chart["id"])
    ana.do("write_list", title="Weather", text="1-4 Snow\n5-6 Fog")
    ana.do("start")
    for seat in seats:
        seat.do("muster")
    ben.do("narrate", text="I have sewn your name into my glove.")
    for seat in seats:
        seat.do("share_chronicle")
    story = httpx.URL(ana.get("/chronicle/link").json()["link"]).path
    ana.do("leave_order", way=3)
    ben.do("use_real_dice")
    ben.do("challenge")
    until_offered(ben, "roll_challenge")
    ben.do("roll_challenge")
    cy.do("set_deadline", hours=24)
    return {"table": ana.table, "story": story, "seats": [{"seat": seat.id, "token": seat.token} for seat in seats]}


def until_offered(seat, move):
    until(lambda: any(offer["move"] == move for offer in seat.view()["offers"]))


def seats_of(server, held):
    return [Seat(server.http, {**each, "table": held["table"]}) for each in held["seats"]]


def check(server, held):
    """All that an archive carries is there, and the vote and the roll go on from where they stood."""
    ana, ben, cy = seats_of(server, held)
    assert colours(ben) == {"The cairn": "green", "The chart": "blue"} and colours(cy) == {"The chart": "blue"}
    [chart] = cards(ana)
    assert (chart["back"], [clock["label"] for clock in chart["clocks"]]) == ("It is wrong.", ["The thaw"])
    assert [each["title"] for each in ana.get("/binder").json()["lists"]] == ["Weather"]
    assert preparing.saved_pack(ana).settings[-1].name == "Thé Ice"
    assert "Letters are read aloud." in preparing.on_page(cy, "").text
    assert "sewn your name into my glove" in cy.get("/chronicle").text
    assert ana.offer("withdraw_order")

    [asked] = ben.offer("enter_faces")["fields"]
    ben.do("enter_faces", faces=[10] * asked["count"])
    assert any(text.startswith("Ben rolled real dice: 10") for text in cy.texts())
    assert cy.view()["by_post"] == {"deadline_hours": 0}
    ana.do("vote", answer="yes")
    assert cy.view()["by_post"] == {"deadline_hours": 24}
