import pytest

from crosscut import Problem, odds, roll


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [("4d6 keep 3", [1, 3, 5, 6], 14), ("4d6 drop 1", [1, 3, 5, 6], 14), ("2d6 plus 3", [2, 2], 7)],
)
def test_plain_words_change_the_total(typed, faces, total):
    assert roll(typed, faces=faces).total == total


@pytest.mark.parametrize(
    ("typed", "means", "label"),
    [
        ("4d6 Keep 3 for Strength", "4d6kh3", "for Strength"),
        ("4d6 keep three", "4d6kh3", ""),
        ("4d6 keep highest three", "4d6kh3", ""),
        ("4d6 drop the two lowest", "4d6dl2", ""),
        ("4d6, drop the lowest.", "4d6dl1", ""),
        ("4d6 and drop the lowest die", "4d6dl1", ""),
        ("4d6 keeping the best 3 + 1", "4d6kh3+1", ""),
        ("4d6 best 3", "4d6kh3", ""),
        ("4d6 drop 1 plus 2 # Wits", "4d6dl1+2", "Wits"),
        ("2d20 take the higher", "2d20kh1", ""),
        ("2d20 lowest", "2d20kl1", ""),
        ("3d6! keep 2", "3d6!kh2", ""),
        ("2d6 minus one", "2d6-1", ""),
        ("2d6 plus 3 fire damage", "2d6+3", "fire damage"),
        ("1d8 plus 2d6 minus d4", "1d8+2d6-d4", ""),
        ("2d6 ➕ 1", "2d6+1", ""),
        ("d20+5 stealth with advantage", "d20adv+5", "stealth"),
        ("d20+5 Stealth, at disadvantage.", "d20dis+5", "Stealth"),
        ("d4+d20 save adv # blessed", "d4+d20adv", "save # blessed"),
        ("d20 plus 5 with advantage", "d20adv+5", ""),
        ("d20, with advantage", "d20adv", ""),
        ("1 d8 + 2 d6", "1d8+2d6", ""),
        ("5 + 2 d6", "5+2d6", ""),
    ],
)
def test_words_that_are_obeyed_give_the_same_roll_and_odds_as_the_notation(typed, means, label):
    made = roll(typed, seed=1)
    assert (made.dice, made.total, made.label) == (roll(means, seed=1).dice, roll(means, seed=1).total, label)
    assert odds(typed) == odds(means)


REFUSED = {
    "one roll at a time": "1d8 and 2d6; d20 to hit, 2d6 damage; d6 or d8; d20 bless d4; d20 twice; d20 attack 3 times",
    "against another": "d6+2 vs 2d10; d20 versus d20",
    "6d10cs>=7": "6d10 t7; 6d10 T7; 6d10 t7 f1; 6d10 brawl t7; 6d10 target 7; 5d10 difficulty 6; 8d6 hits on 5; "
    "6d6 count sixes; d20 cf<2; 5d10 stealth >= 8; 6d6 even",
    "4d6kh3": "4d6 s kh2; 4d6 strength dl1; 4d6 p1; 4d6 stats, drop the lowest; 4d6 keep 3 guards busy; 4d6+2 keep 3; "
    "4d6 (keep 3); 3d20 keep the middle; 2d20 keep high; d20 best of 2; 5d6dl1, drop highest; 4d6+2 kh3; "
    "d100 with a bonus die; 2d20 attack, take the higher; 4d6 drop ones; d8+2d6 keep 2; 2d6 drop one on his head; "
    "{d8, d6} take the higher; (1+2)d6 take the best",
    "adv or dis": "d20 stealth advantage; d20 with advantage to hide with disadvantage; d20 hide at a disadvantage; "
    "2d20 stealth with advantage; d20 attack (advantage); d20 stealth dis; d20 attack with advantage vs AC 15",
    "3d6!": "3d6 e6; 3d6 ie; 3d6 exploding; 3d6 explode on 6; 3d6 sixes explode; 5d10 with 10-again; 3d6 xo",
    "2d6ro1": "2d6 reroll 1s; 2d6 rerolling ones; 2d6 ir1; 2d6 fire ro<3",
    "with signs": "2d6 times 2; 2d6 divided by two; d20 plus strength; d20 stealth plus 5; 8d6 halved; 2d6 add 3; "
    "8d6 half damage; 2d6 fire x2; 2d6 ^2; 2d6, +1; 2d6 and 3; d20 with a bonus of 2; d20 stealth (-2)",
    "Write max": "d4-1 minimum 1; 8d6 mi2; 4d6min2; d4-1 at least 1",
    "rounds down": "round(d6/2); d6/2 rounded up",
    "3d20kh1": "d20+5 ea",
    "add the dice": "2d6 Fire + D4",
    "written with d": "2W6+1; W20; 3T6; 2k6; 2к6; d20 + 2w6; 2 W6",
    "several things": "1d20+5 d4; 2d20+5 d1; 1d20 + 5 d4",
    "no penetrating": "3d6!p; 3d6 compounding",
    "number itself": "1d20+@{strength}; 1d20 + @abilities.str.mod",
    "needs a number": "d20 + strength",
}


@pytest.mark.parametrize(("cause", "rolls"), REFUSED.items(), ids=list(REFUSED))
def test_words_that_would_change_a_roll_and_are_not_obeyed_are_refused_with_their_cause(cause, rolls):
    for typed in rolls.split("; "):
        for ask in (roll, odds):
            with pytest.raises(Problem, match=cause):
                print(typed, ask(typed))


LABELS = {
    "2d6": "plead for mercy; keep one eye open; keep my head down; drop the rope; take the high road; "
    "press the advantage; take advantage of the guard; double cross; think twice; "
    "round up the suspects; exploding barrel; times are hard; "
    "best friend; search room D4; plant the C4; ask R2D2; go to Gate B2; vs 7; target 7; hope for the best; "
    "take the best horse; lower the drawbridge; count the bodies; cut it in half; e agora; and then we run; "
    "with two swords; day 3; round 2; flee the City of Dis; top of the tower",
    "1d20": "vs AC 15; DC 15; half-orc; reroll; drop 10 feet; attack goblin 2; without advantage; need at least 15; "
    "to hit; target 2; fire the M16; Max 2 hands; highest",
    "4dF": "create an advantage",
    "8d6": "fireball, save for half; difficulty 15; level 3 spell",
    "2d20kh1": "attack with advantage",
    "4d6dl1": "stats, drop the lowest",
    "3d6!": "exploding",
    "5d10cs>=8": "successes; difficulty 8",
}


@pytest.mark.parametrize(("dice", "labels"), LABELS.items(), ids=list(LABELS))
def test_words_that_change_nothing_stay_a_label(dice, labels):
    for label in labels.split("; "):
        made = roll(f"{dice} {label}")
        assert (made.expression, made.label) == (dice, label)


@pytest.mark.parametrize("typed", ["4d6 # keep 3", "4d6: keep 3", "4d6#keep 3", "4d6[keep 3]"])
def test_a_marked_label_may_say_anything(typed):
    made = roll(typed, faces=[1, 3, 5, 6])
    assert (made.total, made.label) == (15, "keep 3")


@pytest.mark.parametrize(("typed", "faces", "total"), [("1d20cs>19+5", [20], 6), ("4d6kh3dl1", [1, 3, 5, 6], 11)])
def test_the_reading_says_when_it_follows_foundry_and_not_roll20(typed, faces, total):
    made = roll(typed, faces=faces)
    assert made.total == total
    assert "as in Foundry" in made.reading
    assert odds(typed).reading == made.reading


@pytest.mark.parametrize("typed", ["5d6dh1dl1", "5d10cs>=8", "4d6kh3+2"])
def test_an_everyday_reading_names_no_other_roller(typed):
    assert "Foundry" not in roll(typed).reading
