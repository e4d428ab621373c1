from tests.support.servers import Server


def test_an_awkward_evening(server, phone, tmp_path):
    ana = phone().host(server.url, "far-apart", "Ana")
    ben = phone().join(ana.invite(), "Ben")
    ana.move("Start the game")
    ben.page.get_by_label("Soldier").fill("Tom")
    for each in (ana, ben):
        each.move("Send them to war")

    # A mis-tap.
    ben.move("Sanity", ".desk")
    ana.sees("Tom’s Sanity is 3")
    ben.move("Undo my last move: Tom’s Sanity")
    ben.move("Health", ".desk")
    ana.sees("Tom’s Health is 3")
    ana.move("2 dice")

    # Real dice, where 0 means ten.
    ben.tab("Table")
    ben.move("Use my own dice")
    ben.tab("Play")
    ben.move("Roll 3 against 2")
    for number, face in enumerate("042", 1):
        ben.page.get_by_label(f"Die {number}").fill(face)
    ben.inspect("real-dice")
    server.dice.load(9, 9)
    ben.move("That’s my roll")
    ana.sees("10 against 9")
    ben.move("Not this time")
    ben.move("Grows")

    # A latecomer.
    cy = phone().join(ana.invite(), "Cy")
    cy.sees("What you missed")
    cy.inspect("latecomer")
    cy.move("I’m caught up")
    cy.move("Send them to war")

    # The GM leaves in the middle of a challenge.
    ben.move("Friends", ".desk")
    ana.tab("Table")
    ana.unfold("Step away")
    ana.move("Step away")
    cy.move("3 dice")

    # An X-card.
    cy.move("X-card")
    ben.sees("nobody has to say why")
    ben.inspect("x-card")
    ana.move("I’m back")
    ana.move("Resume play")

    # The server restarts.
    server.stop()
    server.start()
    ben.move("Roll 3 against 3")
    ben.move("Roll them for me")
    cy.sees("Friends 3 →")

    # Everyone agrees to an archive, and the game goes on elsewhere.
    for each in (ben, cy, ana):
        each.tab("Table")
        each.unfold("The archive")
        each.move("Agree to an archive")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Download the archive").tap()
    second = Server(tmp_path / "second.db")
    ana.page.goto(f"{second.url}/import")
    ana.page.locator("#archive").set_input_files(download.value.path())
    ana.tap("Import")
    ana.sees("The table is ready")
    ana.inspect("imported")
    ben.page.goto(ana.page.locator("#link-2").input_value())
    ben.tap("Play as Ben here")
    ben.move("Not this time")
    ben.move("Holds")
    ben.sees("Period 2 ·")
    second.stop()
