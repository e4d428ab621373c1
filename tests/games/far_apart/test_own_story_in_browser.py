from tests.support.phone import LAPTOP


def test_a_story_that_no_pack_holds_is_the_one_that_the_chronicle_tells(server, phone):
    ana = phone(LAPTOP).host(server.url, "far-apart", "Ana", start=2, start_love=2)
    ben, cy = (phone().join(ana.invite(), name) for name in ("Ben", "Cy"))
    ana.move("Start the game")
    ben.page.get_by_label("Soldier").fill("Emlyn")
    ben.page.get_by_label("Factory hand").fill("Mam")
    ben.page.get_by_label("What they are to each other").fill("a pigeon fancier and his mother")
    ben.unfold("Name their friends")
    ben.page.get_by_label("Friends at the front").fill("Dai Bach, the Professor")
    ben.page.get_by_label("Friends at home").fill("Mrs Rees, Olwen")
    ben.write("He took six birds to France, and she kept the seventh.")
    for each in (ben, cy, ana):
        each.move("Send them to war")

    ben.write("The company is starving, and someone has been eyeing the pigeons.")
    ben.move("Friends", ".desk")
    ana.sees("eyeing the pigeons", ".r-pool")
    ana.write("There are feathers in the Professor’s mess tin.")
    ana.move("3 dice", ".r-pool")
    ben.sees("feathers in the Professor’s mess tin", ".own")
    ben.unfold("The friend at risk")
    ben.move("the Professor")
    cy.write("It was only a bird, boy.", voice="the Professor")
    cy.move("Say it")
    ben.inspect("far-apart-own-agreed")
    server.dice.load(4, 2, 9, 5, 1)
    ben.move("Roll 2 against 3")
    ben.sees("the Professor", ".own s")
    ben.write("Emlyn broke the Professor’s spectacles, and they never spoke again.")
    ben.move("Not this time")
    cy.sees("broke the Professor’s spectacles", "#a-board")

    ben.write("I send Duchess home across the Channel, with a note for Mam.")
    ben.move("Something else")
    ana.sees("I send Duchess home", ".ruling")
    ana.page.locator(".ruling").get_by_label("What happens").fill("There are hawks over Dover.")
    ana.unfold("If it works")
    ana.page.locator(".ruling .chip", has_text="Love grows").tap()
    ana.inspect("far-apart-own-ruling")
    server.dice.load(9, 3, 4, 2)
    ana.move("Roll for it")
    ben.sees("It works.", "#a-board")
    ben.unfold("Tell it your own way")
    ben.inspect("far-apart-own-told")
    ben.page.get_by_label("Emlyn: Love").fill("Duchess came down on the coal shed on Sunday, and Mam knew her.")
    ben.move("Write it down")
    ben.move("Holds")

    ana.move("End the war")
    ben.page.get_by_label("Emlyn", exact=True).fill("Emlyn came home with an empty basket.")
    ben.page.get_by_label("Mam", exact=True).fill("Mam had bred forty from Duchess, and met him with all of them.")
    for each in (ben, cy, ana):
        each.move("Close their story")
    ben.follow("Read the chronicle")
    story = ben.page.locator(".chronicle").inner_text().partition("Emlyn and Mam")[2]
    told = [
        "pigeon fancier and his mother",
        "she kept the seventh",
        "Emlyn could count on Dai Bach and the Professor.",
        "eyeing the pigeons. There are feathers",
        "It was only a bird, boy.",
        "broke the Professor’s spectacles",
        "I send Duchess home",
        "hawks over Dover",
        "Mam knew her.",
        "met him with all of them.",
        "Emlyn lost the Professor.",
        "played by Cy",
    ]
    places = [story.lower().index(each.lower()) for each in told]
    assert places == sorted(places)
