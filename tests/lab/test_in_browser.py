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
    ana.page.get_by_label("Dice", exact=True).fill("{d8!!, d6ro1}kh1 + 2d{0,0,1,2} + 1 >= 12 to leap")
    ana.page.get_by_label("Rolled real dice?").fill("8 2 1 4 0 2")
    ana.move("Roll dice")
    ana.sees("{[8+2], ([(1), 4])} + [0, 2] + 1 >= 12 gives 1")
    ana.sees("gets 1 (a success)")
    ana.inspect("lab-roller")


def test_a_starter_game_is_playtested_and_asked_about(server, phone):
    ana = phone()
    page = ana.page
    page.goto(f"{server.url}/lab")
    page.locator("button[name=starter]").first.scroll_into_view_if_needed()
    ana.inspect("lab-starters")
    page.locator("button[value=unredeemed]").tap()
    ana.unfold("Options")
    page.get_by_label("Games", exact=True).fill("3")
    ana.tap("Play the games")
    expect(page.locator("#answer")).to_contain_text("3 games", timeout=60_000)
    ana.inspect("lab-starter-playtest")
    page.locator(".lab-questions button").first.tap()
    ana.sees("The exact odds", "#answer")
    ana.inspect("lab-starter-move")


def test_a_designer_starts_from_an_example_and_changes_it(server, phone):
    ana = phone()
    page = ana.page
    page.goto(f"{server.url}/lab")
    ana.follow("How often does a pool show two sixes?")
    ana.sees("19/144", "#answer")
    expect(page.locator("#answer figcaption")).to_be_in_viewport()
    ana.inspect("lab-criticals")
    page.get_by_label("Dice", exact=True).fill("(pool + 1)d6")
    ana.sees("12281/46656", "#answer")
    page.get_by_label("Outcomes", exact=True).fill("critical: rol = 12")
    ana.sees("Nothing is called “rol”", "#answer")
    for example, shows in (("Compare", "polyline"), ("Heat map", ".heat"), ("Opposed", ".shares")):
        ana.follow(example)
        expect(page.locator(f"#answer {shows}").first).to_be_visible()
        ana.inspect(f"lab-{example.split()[0].lower()}")


def test_a_designer_playtests_their_own_pack_across_two_keys(server, phone):
    ana = phone()
    page, pack = ana.page, 'format = 1\ngame = "earth-resists"\nextends = true\n[numbers]\nreserve = 5\n'
    page.goto(f"{server.url}/lab")
    chosen = {"name": "mine.toml", "mimeType": "text/plain", "buffer": pack.encode("utf-16")}
    page.get_by_label("A game or a content pack").set_input_files(chosen)
    ana.sees("With the file mine.toml")
    ana.unfold("Options")
    page.get_by_label("Games", exact=True).fill("1")
    page.get_by_label("Compare across").select_option(label="Numbers › reserve (now 5)")
    page.get_by_label("And across").select_option(label="Bots")
    ana.tap("Play the games")
    expect(page.locator("#answer .heat").first.locator("thead th")).to_have_text(["4", "5", "6"], timeout=60_000)
    ana.inspect("lab-own-pack")
    with page.expect_download() as saved:
        ana.tap("Save the report")
    assert "--pack mine.toml --sweep pack.numbers.reserve=4,5,6" in saved.value.path().read_text(encoding="utf-8")
    page.locator(".lab-questions button").first.tap()
    ana.sees("The exact odds", "#answer")
    ana.sees("With the file mine.toml")
