from tests.support.phone import LAPTOP


def roll(server, player, gm, attribute, faces):
    player.move(attribute, ".desk")
    gm.move("1 die", ".r-pool")
    server.dice.load(*faces)
    player.move("Roll 3 against 1")


def test_three_phones_play_a_whole_war(server, phone):
    ana = phone().host(server.url, "far-apart", "Ana", start_love=3)
    ben, cy = (phone().join(ana.invite(), name) for name in ("Ben", "Cy"))
    screen = phone(LAPTOP).watch(ana.invite())
    ana.inspect("lobby")
    ana.move("Start the game")
    ben.sees("Name your two")
    ben.inspect("far-apart-muster")
    for each, soldier, worker in ((ana, "Harry", "Rose"), (ben, "Tom", "Edith"), (cy, "Wilf", "Ada")):
        each.page.get_by_label("Soldier").fill(soldier)
        each.page.get_by_label("Factory hand").fill(worker)
        each.move("Send them to war")

    ben.move("Friends", ".desk")
    ana.sees("Tom’s Friends are 3")
    ana.inspect("far-apart-gm")
    ana.move("4 dice", ".r-pool")
    ben.sees("40% to win")
    server.dice.load(10, 7, 7, 10, 7, 6, 4)
    ben.move("Roll 3 against 4")
    ben.sees("7 against 6")
    ben.inspect("far-apart-rolled")
    ben.unfold("Tell it your own way")
    ben.page.get_by_label("Tom: Friends").fill("Tom shared his last cigarette with a frightened boy.")
    ben.move("Write it down")
    ben.unfold("Make a sacrifice")
    ben.tap("Send it to Edith")
    ben.sees("Choose at least 1.")
    for _ in range(3):
        ben.tap("More: Health")
    ben.move("Send it to Edith")
    ben.move("Make the final sacrifice")
    screen.sees("is lost", ".telegram")

    roll(server, cy, ana, "Health", [2, 2, 1, 9])
    cy.move("Not this time")
    cy.move("Grows")
    ben.sees("Tom’s sacrifice reaches Edith")
    ben.inspect("far-apart-placing")
    ben.move("Place 3 points")
    for attribute in ("Sanity", "Health", "Friends"):
        server.dice.load(3, 3, 2, 1, 8, 5, 4)
        ben.move(attribute, ".desk")
    ben.sees("Alone", ".own")
    roll(server, cy, ana, "Sanity", [9, 2, 1, 3])
    cy.move("Not this time")
    cy.move("Holds")

    ana.sees("Ben is GM")
    roll(server, ana, ben, "Health", [6, 2, 1, 3])
    screen.sees("Thinking of Rose", "#rest")
    screen.inspect("far-apart-screen")
    ben.move("End the war")
    ben.page.get_by_label("Edith", exact=True).fill("Edith kept the cigarette case on the mantel.")
    ben.inspect("far-apart-epilogue")
    for each in (ana, ben, cy):
        each.move("Close their story")
    cy.follow("Read the chronicle")
    cy.sees("Tom shared his last cigarette with a frightened boy.")
    cy.sees("Edith kept the cigarette case on the mantel.")
    cy.inspect("far-apart-chronicle")


def test_one_person_can_try_it_with_bots_by_keyboard_alone(server, phone):
    guest = phone(LAPTOP).try_it(server.url, "Far Apart")
    for label in ("Send them to war", "Health", "Roll 2 against", "Not this time", "Holds"):
        guest.sees(label, "#a-board form")
        for _ in range(40):
            if guest.page.evaluate("text => document.activeElement.closest('button')?.innerText.includes(text)", label):
                break
            guest.page.keyboard.press("Tab")
        guest.page.keyboard.press("Enter")
    guest.sees("At home ·")
