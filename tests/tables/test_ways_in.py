"""Getting into your own seat, and never into someone else's."""

import pytest

from crosscut.tables import presence, room
from tests.support.phone import LAPTOP
from tests.support.servers import until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(presence, "QUIET_SECONDS", 0.5)
    monkeypatch.setattr(room, "RECOUNT_SECONDS", 0.05)


def ask_for(server, host, seat):
    reply = server.http.post(f"/join/{host.invite}", data={"ask_for": seat.id})
    server.http.cookies.clear()
    return reply


def names(seat):
    return [each["name"] for each in seat.view()["seats"]]


def test_a_vote_to_replace_a_vanished_gm_closes_by_itself(server, impatient):
    ana, ben = server.table("Ana", "Ben")
    with ana.live():
        ben.do("replace_gm", seat=ben.id)
        assert ben.view()["votes"]
    until(lambda: ben.view()["you"]["gm"], 5)
    assert "Make Ben the GM? Agreed." in ben.texts() and not ben.view()["votes"]


def test_the_api_still_numbers_a_taken_name(server):
    assert names(server.table("Cleo", "cleo")[0]) == ["Cleo", "cleo 2"]


@pytest.mark.parametrize("ending", [".", ")", ").", ",", "%E2%80%9D"])
def test_an_invite_or_a_seat_link_opens_with_punctuation_after_it(server, ending):
    ana = server.host()
    assert server.http.get(f"/seat/{ana.token}{ending}").status_code == 200
    assert server.http.get(f"/join/{ana.invite}{ending}").status_code == 200
    assert server.http.post(f"/join/{ana.invite}{ending}", data={"name": "Ben"}).status_code == 303
    assert names(ana) == ["Ana", "Ben"]


def test_whoever_holds_a_seat_can_refuse_it_to_someone_who_asks(server):
    ana, ben, cleo, _ = server.table("Ana", "Ben", "Cleo", "Dee")
    for _ in range(2):
        ask_for(server, ana, cleo)
    assert [vote["by"] for vote in ana.view()["votes"]] == ["Someone on a new device"]
    for seat, answer in ((ana, "yes"), (ben, "yes"), (cleo, "no")):
        seat.do("vote", answer=answer)
    assert not cleo.view()["votes"]
    assert "did not agree" in server.http.get(f"/join/{ana.invite}?seat={cleo.id}&asked=true").text


def test_asking_for_a_seat_never_gets_it_without_a_yes(server, impatient):
    ana = server.host()
    ask_for(server, ana, ana)
    here = server.registry.rooms[ana.table]
    until(lambda: ana.id in here._quiet())
    with pytest.raises(AssertionError, match="waited too long"):
        until(lambda: not here.table.state.votes, 0.3)


def test_nobody_can_call_a_vote_from_outside_a_locked_table(server):
    ana, ben = server.table("Ana", "Ben")
    ana.do("lock")
    assert ask_for(server, ana, ben).status_code == 409 and not ana.view()["votes"]


def test_your_own_name_on_a_new_phone_leads_to_your_old_seat(server, phone, impatient):
    ana = phone().host(server.url, "far-apart", "Ana")
    invite = ana.invite()
    lost = server.join(invite.rpartition("/")[2], "Cleo")
    lost.do("keep_secret", text="I sold the boat")
    new = phone()
    new.page.goto(f"{invite}).")
    new.page.locator("#name").fill("cleo\u200b")
    new.tap("Take a seat")
    new.sees("Is that you?")
    new.inspect("is-that-you")
    new.tap("Yes, ask for my seat")
    new.sees("Asking the table")
    new.inspect("asking-the-table")
    ana.sees("Someone on a new device asks")
    ana.inspect("asked-for-a-seat")
    ana.move("Yes")
    new.tap("I am Cleo")
    new.page.wait_for_selector("body[data-live]")
    assert new.page.url.endswith(f"/{lost.id}") and "I sold the boat" in new.page.content()
    assert lost.get().status_code == 401


def test_a_seat_that_is_reissued_at_a_locked_table_shows_the_link(server, phone):
    ana, ben = server.table("Ana", "Ben")
    laptop, new = phone(LAPTOP), phone()
    laptop.page.goto(f"{server.url}/seat/{ana.token}")
    laptop.tap("Play as Ana here")
    ana.do("lock")
    new.page.goto(f"{server.url}/join/{ana.invite}")
    new.unfold("I already have a seat here")
    new.inspect("join-locked")
    new.follow("Ben")
    new.sees("the table is locked")
    ana.do("reissue", seat=ben.id)
    ben.do("vote", answer="yes")
    laptop.tab("Table")
    laptop.sees("the invite admits only Ben", "#reissued")
    laptop.inspect("reissued")
    assert laptop.page.locator("#invite-back").input_value() == f"{server.url}/join/{ana.invite}"
    new.tap("I am Ben")
    new.page.wait_for_url(f"**/{ben.id}")


def test_back_on_a_shared_device_leads_to_the_curtain(server, phone):
    shared = phone().host(server.url, "far-apart", "Ana")
    shared.join(shared.invite(), "Ben")
    shared.follow("Pass on")
    shared.page.go_back()
    shared.sees("Who has the device?")
    shared.follow("Ben")
    shared.page.goto(f"{shared.page.url}/chronicle")
    shared.follow("Back to the table")
    shared.follow("Pass on")
    shared.follow("Ana")
    shared.page.reload()
    assert shared.page.url.endswith("/s1")
    for _ in range(5):
        shared.page.go_back()
        assert "/s2" not in shared.page.url


def test_a_shared_screen_holds_nobodys_seat(server, phone):
    laptop, own = phone(LAPTOP).host(server.url, "far-apart", "Ana"), phone()
    invite, seat = laptop.invite(), laptop.page.url
    laptop.page.goto(invite)
    laptop.tap("Use this as a shared screen")
    laptop.sees("This browser holds a seat")
    assert not laptop.page.get_by_role("button", name="Sign out here").count()
    laptop.tap("Move my seat to another device")
    own.page.goto(laptop.page.locator("#seat-link").input_value())
    own.tap("Play as Ana here")
    laptop.page.goto(invite)
    laptop.tap("Use this as a shared screen")
    laptop.sees("Sign out here")
    laptop.inspect("seated-screen")
    laptop.tap("Sign out here")
    laptop.page.wait_for_selector("body.stage")
    assert not laptop.page.get_by_text("Pass on").count()
    assert laptop.page.goto(seat).status >= 400 and own.page.reload().status == 200
    screen = seat.replace("/s1", "/screen")
    laptop.join(invite, "Ben")
    assert laptop.page.goto(screen).status >= 400
