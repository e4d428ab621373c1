import os
from pathlib import Path

from playwright.sync_api import expect

from tests.binder.photos import pictured, plain
from tests.support.phone import LAPTOP


def evening(server):
    ana, ben = server.table("Ana", "Ben", title="Tuesday")
    ana.do("start")
    for _ in range(14):
        for seat in ana, ben:
            for offer in [each for each in seat.view()["offers"] if each["kind"] == "play" and not each["blocked"]][:1]:
                seat.post(offer["id"], offer["default"])
    ben.do("narrate", text="I kept your letter in my boot. It is the only dry thing that I own.")
    card = pictured(ana, "The last photograph", plain("sienna", (900, 560)), face="Taken on the pier, *before*.")
    ana.do("show_card", card=card["id"])
    ana.do("say", text="Nobody wants to read this bit.", voice="The padre")
    ana.do("whisper", seat=ben.id, text="Hushed.")
    return ana, ben


def whole_page(reader, name):
    reader.inspect(name)
    if folder := os.environ.get("SCREENSHOTS"):
        reader.page.screenshot(path=Path(folder) / f"{name}-whole.png", full_page=True)


def test_a_table_trims_its_story_shares_it_saves_it_and_takes_the_link_back(server, phone, tmp_path):
    seats = evening(server)
    ana, ben, friend = phone().sit(server, seats[0]), phone().sit(server, seats[1]), phone(LAPTOP)
    ana.page.goto(f"{ana.page.url}/chronicle")
    whole_page(ana, "chronicle")
    ana.follow("Edit")
    ana.tap("Leave out", ".proof:has-text('Nobody wants')")
    ana.sees("Put back", ".left-out")

    ana.tap("Add after", ".proof:has-text('in my boot')")
    ana.page.get_by_role("textbox", name="Add a passage").fill("It rained for <b>nine</b> days.")
    ana.tap("Cancel")
    ana.tap("Add after", ".proof:has-text('in my boot')")
    expect(ana.page.get_by_role("textbox", name="Add a passage")).to_have_value("It rained for <b>nine</b> days.")
    ana.inspect("chronicle-adding")
    ana.tap("Save")
    ana.sees("Added by Ana")
    ana.inspect("chronicle-editing")
    ana.tap("Retitle", ".title-page")
    ana.page.keyboard.press("Control+a")
    ana.page.keyboard.type("The Only Dry Thing\n")
    ana.sees("The Only Dry Thing", "h1")

    ana.follow("Done editing")
    ana.tap("Share")
    ana.tap("Share it by a link")
    ana.tap("Share it by a link", "#asking")
    ana.sees("Yet to agree: Ben.")
    ben.sees("Ana would like to share the chronicle by a link.")
    ben.inspect("chronicle-asked")
    ben.move("Agree", ".r-sharing")
    link = ana.page.locator("#story-link").input_value()
    ana.inspect("chronicle-sharing")

    friend.page.goto(link)
    with ana.page.expect_download() as saving:
        ana.page.get_by_role("link", name="Save as one file").tap()
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    for name, address in (("shared", link), ("file", file.as_uri())):
        friend.page.goto(address)
        story = friend.page.inner_text("main")
        told = ["The Only Dry Thing", "in my boot", "It rained for <b>nine</b> days.", "The last photograph"]
        assert sorted(told, key=story.index) == told and "Nobody wants" not in story and "Hushed" not in story
        assert friend.page.evaluate("[...document.images].map((each) => each.naturalWidth > 0)") == [True, True]
        whole_page(friend, f"chronicle-{name}")
    if folder := os.environ.get("SCREENSHOTS"):
        friend.page.pdf(path=Path(folder) / "chronicle.pdf", format="A5")

    ben.tab("Table")
    ben.unfold("The chronicle’s link")
    ben.move("Withdraw the link")
    assert friend.page.goto(link).status == 404
