"""The binder through the API, across a restart, and into the next game."""

import httpx


def binder(seat):
    return seat.get("/binder").raise_for_status().json()


def test_a_program_writes_shows_edits_and_rolls(server):
    ana, ben = server.table("Ana", "Ben")
    ana.post("write_card", {"title": "The miller", "face": "Kind.", "back": "A killer."}).raise_for_status()
    ana.post("write_list", {"title": "Rumours", "text": "1 Dry well\n2-6 Wolves"}).raise_for_status()
    (card,), (rumours,) = binder(ana)["cards"], binder(ana)["lists"]
    assert (card["back"], card["picture"]) == ("A killer.", None)
    assert rumours["entries"] == [{"text": "Dry well", "chance": "1/6"}, {"text": "Wolves", "chance": "5/6"}]
    assert binder(ben) == {"cards": [], "lists": [], "scenes": [], "scene": None}
    hidden, invented = (ben.post("roll_list", {"list": id}) for id in (rumours["id"], "0" * 12))
    assert (hidden.status_code, hidden.text) == (422, invented.text)

    ana.post("show_card", {"card": card["id"]}).raise_for_status()
    ana.post(card["edit"], {"face": "Afraid."}).raise_for_status()
    server.dice.load(1)
    ana.post("roll_list", {"list": rumours["id"]}).raise_for_status()
    before = binder(ana)
    server.stop()
    server.start()
    assert binder(ana) == before and ben.texts()[-1] == "Ana rolls on Rumours: Dry well"
    assert [(each["face"], each["back"], each["edit"]) for each in binder(ben)["cards"]] == [("Afraid.", None, None)]


def test_play_again_carries_each_seats_own_binder_once_and_shows_none_of_it(server):
    seats = server.table("Ana", "Ben")
    for seat in seats:
        seat.post("write_card", {"title": f"Kept by {seat.id}", "back": "Hush."}).raise_for_status()
        seat.post("show_card", {"card": binder(seat)["cards"][-1]["id"]}).raise_for_status()
    for seat in (*seats, *seats):
        with httpx.Client(base_url=server.url, cookies={"crosscut": seat.token}, trust_env=False) as browser:
            table = browser.post(f"/t/{seat.table}/{seat.id}/again").headers["location"].split("/")[2]
            cards = browser.get(f"/api/tables/{table}/binder").json()["cards"]
        assert table != seat.table and [(c["title"], c["back"]) for c in cards] == [(f"Kept by {seat.id}", "Hush.")]
