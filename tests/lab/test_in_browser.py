from playwright.sync_api import expect

from crosscut.lab import plan, report, simulation
from crosscut.lab.study import Study


def test_someone_moves_the_numbers_and_playtests_without_typing_a_command(server, phone):
    ana = phone()
    page = ana.page
    page.goto(server.url)
    ana.follow("The Lab")
    ana.inspect("lab-index")
    ana.follow("How often does the player win a challenge?")
    ana.tap("More: The GM’s dice")
    ana.sees("4034229/10000000", "#answer")
    ana.inspect("lab-question")
    page.get_by_label("Compare across").select_option(label="The GM’s dice")
    expect(page.locator("#answer circle")).to_have_count(20)
    page.reload()
    expect(page.locator("#answer circle")).to_have_count(20)
    ana.inspect("lab-compared")

    page.goto(f"{server.url}/lab/far-apart/playtest")
    ana.unfold("Options")
    page.get_by_label("Games", exact=True).fill("4")
    page.get_by_label("Compare across").select_option(label="GM’s dice above the attribute")
    ana.tap("Play the games")
    ana.sees("4 games for each value")
    ana.inspect("lab-playtest")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the report").tap()
    assert "A playtest of Far Apart" in saved.value.path().read_text(encoding="utf-8")

    page.goto(f"{server.url}/lab/dice")
    page.get_by_label("Dice", exact=True).fill("5d10>8")
    ana.sees("means different things")
    page.get_by_label("Dice", exact=True).fill("4d6kh3")
    ana.sees("12.24 on average", "#answer")
    ana.inspect("lab-dice")


def test_a_report_reads_on_a_phone(phone):
    plans = plan.swept("far-apart", {}, "bots", ["random", "sensible"])
    ana = phone()
    ana.page.set_content(report.report(Study(tuple(simulation.run(each, 5, 1) for each in plans), "bots")))
    ana.sees("Share of couples who are reunited")
    ana.inspect("lab-report")


def test_dice_are_rolled_from_the_journal(server, phone):
    ana = phone().try_it(server.url, "Far Apart")
    ana.tab("Journal")
    ana.unfold("Roll dice")
    ana.page.get_by_label("Dice", exact=True).fill("4d6kh3+1 to climb the wall")
    ana.page.get_by_label("Rolled real dice?").fill("1 5 3 6")
    ana.move("Roll dice")
    ana.sees("with real dice and gets 15")
    ana.inspect("lab-roller")
