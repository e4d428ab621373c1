from crosscut.engine import packs
from crosscut.games import GAMES
from tests.games.earth_resists.war import opening
from tests.support.phone import LAPTOP

# Six founders with number 3, gunnery, persuasion and full morale.
FOUNDERS = [1, 2, 1, 1, 2] * 6


def test_a_week_with_both_missions_a_cut_a_casualty_and_a_replacement(server, phone):
    ana = phone().host(server.url, "earth-resists", "Ana")
    ben = phone().join(ana.invite(), "Ben")
    server.dice.load(*FOUNDERS, *opening(3, 1, 6))
    ana.move("Start the game")
    ben.sees("Where does the squad fight?")
    ben.inspect("earth-world")
    ben.move("The Stalled Train")
    ben.sees("Where do the agents dig?")
    ben.move("Reconnaissance")
    ana.unfold("Use another map or case")
    ana.page.get_by_label("The Missing Engineers").check()
    ana.move("Begin the missions")
    ben.sees("Station", ".chart")
    # A trial tap also fails on something that is clipped or covered.
    ana.page.locator(".chart").get_by_text("Wrecked").tap(trial=True)
    assert "Wrecked" not in ben.page.content()

    def lead(name, *faces):
        ben.sees("On hold", ".r-skirmish")
        server.dice.load(*faces)
        ben.move(name)

    ben.move("Subway Station")
    lead("Press the director", 6, 5, 1)
    ana.move("Cut back to the squad")
    ben.sees("Question the witness")
    ben.move("Subway Tunnel")
    ben.sees("On hold", ".r-skirmish")
    ben.inspect("earth-cut")
    lead("Audit the meters", 1, 3)
    server.dice.load(6, 1, 2, 2, 6, 2)
    ana.move("Cut back to the squad")
    ana.sees("Your move, or a softer one")
    ana.inspect("earth-gm")
    server.dice.load(2, 1, 6, 3, 6)
    ana.move("Under fire")
    ben.sees("is dead. Replace them?")
    ben.sees("In memory")
    ben.move("A new recruit")
    ben.sees("enters at Main Street", ".feed")

    ben.inspect("earth-firefight")
    server.dice.load(1, 2, 1)
    ben.move("Fire on the stilt")
    ben.sees("1 stilt down", ".feed")

    ana.tab("Table")
    for _ in range(2):
        ana.unfold("End a mission")
        ana.move("End a mission")
    ben.sees("Week 1 is over")
    ben.inspect("earth-debrief")
    ben.move("On to week 2")
    ben.sees("Week 2", ".r-stores")
    ben.page.goto(f"{ben.page.url}/chronicle")
    ben.sees("June Harlow died at the Subway Tunnel.")
    ben.inspect("earth-chronicle")


def test_a_gm_draws_a_map_and_saves_it_as_a_pack(server, phone):
    ana = phone(LAPTOP).host(server.url, "earth-resists", "Ana")
    phone().join(ana.invite(), "Ben")
    ana.move("Start the game")
    ana.unfold("Draw up a map")
    ana.move("Draw up a map")

    def edit(summary, button, name, links):
        ana.unfold(summary)
        form = ana.page.locator(".r-drawing details[open]")
        form.get_by_label("Name").fill(name)
        for link, linked in links.items():
            form.get_by_label(link).set_checked(linked)
        ana.move(button)
        ana.sees(name, ".chart")

    edit("Change Landing Zone", "Keep the changes", "Jetty", {})
    edit("Change Target", "Keep the changes", "Lighthouse", {"Jetty": False})
    ana.sees("The objective, “Lighthouse”, cannot be reached from the entry.")
    edit("Add a location", "Add it", "Causeway", {"Lighthouse": True})
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Save as a pack").tap()
    ana.unfold("Change Causeway")
    ana.inspect("earth-editor")
    saved = packs.read(download.value.path().read_bytes(), GAMES)[1].maps[-1]
    assert [place.name for place in saved.places] == ["Jetty", "Causeway", "Lighthouse"]


def test_one_person_can_try_it_with_a_bot_gm(server, phone):
    guest = phone().try_it(server.url, "Earth Resists")
    for heading in ("Where does the squad fight?", "Where do the agents dig?"):
        guest.sees(heading)
        guest.move(guest.page.locator(".report.usual .headline").inner_text())
    guest.sees("Move to", ".desk")
