import re

from playwright.sync_api import expect

from tests.support.phone import LAPTOP
from tests.support.servers import until


def test_a_game_by_post_from_the_lobby_to_a_return_on_another_device(server, phone):
    ana = phone().host(server.url, "far-apart", "Ana")
    ben = server.join(ana.invite().rpartition("/")[2], "Ben")
    ana.unfold("Play by post")
    ana.move("Play by post")
    ana.unfold("Playing by post")
    ana.page.get_by_label("2 days").locator("visible=true").check()
    ana.inspect("post-lobby")
    ana.move("Propose a deadline")
    ben.do("vote", answer="yes")
    ana.sees("Deadline: 2 days")
    ana.move("Start")
    ana.sees("A bot moves for you at")
    expect(ana.page.locator("#r-due time")).to_have_text(re.compile(r"\d:\d\d"))
    ana.page.locator("#a-board form[data-move=muster] .primary").tap()
    ana.sees("A bot moves for Ben at")
    ana.unfold("Standing orders")
    ana.unfold("When I am GM")
    ana.page.get_by_label("One die more").check()
    ana.inspect("post-orders")
    ana.move("Leave this order")
    ana.sees("1 in force")
    cookies = ana.context.cookies()
    ana.page.goto("about:blank")

    ben.do("muster", front="Tom", home="Edith")
    ben.do("whisper", seat="s1", text="Be gentle with Tom.")
    for words in ("The wire must be cut before dawn.", "The foreman wants a double shift."):
        ben.do("challenge", words=words)
        until(lambda: ben.view()["waiting"][0]["seat"] == ben.id)
        for move in ("roll_challenge", "sacrifice", "love"):
            ben.do(move)

    laptop = phone(LAPTOP)
    laptop.context.add_cookies(cookies)
    laptop.page.goto(server.url)
    laptop.sees("Waiting for you")
    laptop.inspect("post-home")
    laptop.follow("Your move: choose")
    laptop.sees("While you were gone")
    expect(laptop.page.locator("#missed").get_by_text("Be gentle")).to_be_hidden()
    laptop.inspect("post-missed")
    laptop.uncover("#missed")
    laptop.sees("Be gentle with Tom.", "#missed")
    ben.do("erase_words", line=next(line["n"] for line in ben.journal() if "gentle" in line["text"]))
    expect(laptop.page.locator("#missed")).not_to_contain_text("Be gentle")
    laptop.move("I’m caught up")
    expect(laptop.page.locator("#missed")).to_be_hidden()

    with ana.page.expect_response("**/missed?*") as asked:
        ana.page.goto(laptop.page.url)
    assert asked.value.json() == {"html": ""}


def test_times_are_shown_in_the_readers_zone_and_never_on_an_x_card(server, phone, monkeypatch):
    now = [1_800_000_000]  # 08:00 UTC on Friday 15 January 2027.
    monkeypatch.setattr("crosscut.tables.clock.seconds", lambda: now[0])
    ana, ben = server.table("Ana", "Ben")
    for minutes, move, args in ((1, "x_card", {}), (4, "say", {"text": "Later"}), (600, "say", {"text": "Next day"})):
        now[0] += 60 * minutes
        ben.do(move, **args)
    reader = phone()
    reader.context.new_cdp_session(reader.page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    reader.sit(server, ana).tab("Journal")
    expect(reader.page.locator("#journal time")).to_have_text([re.compile(f"^{t}") for t in ("5:00", "5:05", "3:05")])
    expect(reader.page.locator("#journal .as-x-card time")).to_have_count(0)
    days = reader.page.locator("#journal [data-day]").evaluate_all("all => all.map((each) => each.dataset.day)")
    assert [re.search(r"\d+", day)[0] for day in days] == ["15", "16"]
    reader.inspect("post-times")


def test_a_watcher_seals_the_nights_choice_under_a_cover(server, phone):
    seats = server.table("Ana", "Ben", "Cy", "Dee", "Eli", game="conspiracy", options={"mode": "teams"})
    seats[0].do("play_by_post")
    seats[0].do("start")
    until(lambda: seats[0].view()["waiting"][0]["to"] == "name the watch")
    leader = next(seat for seat in seats if seat.id == seats[0].view()["waiting"][0]["seat"])
    watcher = phone().sit(server, leader)
    watcher.inspect("post-unread-dossier")
    leader.do("propose")
    leader.do("ballot", answer="yes")
    watcher.sees("Your watch tonight")
    expect(watcher.page.locator("#a-notices").get_by_text("Guard")).to_be_hidden()
    watcher.uncover("#a-notices")
    watcher.inspect("post-early")
    watcher.move("Seal it")
    watcher.sees("Your choice is sealed")
    for seat in seats:
        if seat is not leader:
            seat.do("ballot", answer="yes")
    until(lambda: [each["to"] for each in leader.view()["waiting"]] == ["keep watch"])
    assert leader.view()["waiting"][0]["seat"] != leader.id
