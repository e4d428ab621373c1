from tests.support.playing import ready
from tests.support.reports import imported, played_out


def test_one_tap_after_the_end_shows_everyone_the_same_figures(server, phone):
    seats = imported(server, played_out("far-apart"))
    ana = phone().sit(server, seats[0])
    ana.follow("How it went")
    ana.sees("Couples who are reunited")
    ana.sees("Moves made in the open")
    ana.inspect("how-it-went")
    first = ana.page.locator("#report").inner_text()
    ben = phone().sit(server, seats[1])
    ben.follow("How it went")
    assert ben.page.locator("#report").inner_text() == first


def test_nothing_is_told_before_the_end_or_to_a_stranger(server):
    ana, *_ = imported(server, ready("conspiracy"))
    for part in ("report", "report/figures"):
        address = f"/t/{ana.table}/{ana.id}/{part}"
        early = server.http.get(address, headers={"cookie": f"crosscut={ana.token}"})
        assert early.status_code == 409 and "has not ended" in early.text
        assert server.http.get(address).status_code == 404
