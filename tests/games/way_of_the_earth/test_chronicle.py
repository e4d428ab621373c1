from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, SEFA, Evening
from tests.support.sitting import B
from tests.support.stories import with_dice


def test_a_long_fight_is_told_by_its_turning_points_and_keeps_every_word_written():
    table = Evening().frame(title="The Gate", call="round-foes")
    ogre = table.foe("Ogre {name}", falls_at=1, harm="scar")
    for _ in range(4):
        table.threaten(ILUN, foe=ogre)
        table.save(ILUN, 1, GUILTY, risk=1)
    table.threaten(ILUN, foe=ogre, words="It lifts the whole cart")
    table.save(ILUN)
    table.act(SEFA, foe=ogre)
    table.do(GM, "end_scene", outcome="won")
    table.do(GM, "finish")
    story = table.chronicle(B)
    assert story.count("Ogre {name} turned on Ilun.") == story.count("It left a scar on Ilun") == 1
    assert "It lifts the whole cart" in story
    for numbers in ("Session 1 · Martial conflict", "2 innocences, 4 guilts"):
        assert numbers in with_dice(table, B) and numbers not in story
    assert "Sefa brought Ogre {name} down with Might." in story
    assert "Ilun carried scars. Sefa walked away whole." in story


def test_an_argument_leaves_no_bruises_and_a_latecomer_joins_the_others():
    table = Evening().frame("social", call="open")
    table.threaten(ILUN, SEFA, harm="bashing")
    for who in (ILUN, SEFA):
        table.save(who, 1, GUILTY, risk=1)
    table.join("Dee")
    story = table.chronicle(B)
    for told in ("Ilun came away shaken.", "It stung Sefa", "They were joined by Tamsit, a hanged thief"):
        assert told in story
