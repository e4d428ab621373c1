"""A group's own stats and moves, and preparing more in the middle of play."""

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from tests.games.team_play.squad import GM, OKORO, STITCH, WICK, YUN, act, call, correct, on_mission, who
from tests.support.sitting import B, C, Sitting

OURS = """
format = 1
game = "team-play"
extends = true
stats = [
  { id = "aim", name = "Gunnery" },
  { id = "street-smarts", name = "Patter", scores = [{ archetype = "sawbones", score = 2 }] },
]

[[moves]]
id = "bluff"
name = "Bluff"
stat = "Street Smarts"
effect = "story"
cost = "story"
on_success = "They wave {name} through."
on_cost = "They want to see {name}’s papers."
on_miss = "Someone knows {name}’s face."

[[moves]]
id = "pep-talk"
name = "Pep Talk"
stat = "nerve"
effect = "calm"
cost = "stress"
archetypes = ["sergeant"]
on_success = "{name} talks {target} round."

[[moves]]
id = "scrounge"
name = "Scrounge"
stat = "street-smarts"
effect = "resupply"
cost = "stress"

[[team_moves]]
id = "long-con"
name = "The Long Con"
modifier = -1
starting = true
support = [{ name = "Play a part", stat = "street-smarts" }]
menu = [{ id = "sold", name = "They buy it" }]
"""


@pytest.mark.parametrize(
    ("faces", "told"),
    [([4, 4], "They wave Stitch through."), ([2, 3], "see Stitch’s papers."), ([2, 2], "knows Stitch’s face.")],
)
def test_a_groups_own_move_rolls_its_own_stat_and_has_a_text_for_each_result(faces, told):
    table = on_mission(pack=OURS)
    act(table, B, STITCH, "bluff", faces)
    assert table.state.outcomes[-1].roll.working == f"rolled {sum(faces)}, Patter +2" and not who(table, STITCH).stress
    assert told in table.areas(C)["board"] and table.chronicle(C).endswith(f"{told}\n")


def test_a_renamed_stat_keeps_its_scores_and_a_new_one_is_zero_for_anyone_left_out():
    table = on_mission(pack=OURS)
    workings = []
    for move in ("inflict-damage", "bluff"):
        act(table, B, YUN, move, [6, 6])
        workings.append(table.state.outcomes[-1].roll.working)
    assert workings == ["rolled 12, Gunnery +2", "rolled 12, Patter +0"]
    assert ">Aim<" not in table.html(B) and "Patter" in table.output(None)["sheets"]


def test_an_own_stat_serves_for_scenes_answers_and_attempts():
    table = on_mission(pack=OURS)
    table.do(GM, "frame", name="Customs", stat="street-smarts")
    call(table, B, OKORO, "long-con")
    table.do(C, "answer", about=STITCH, faces=[4, 4])
    table.do(B, "close")
    assert table.state.call.hold == 2
    table.do(B, "attempt", text="I cough.")
    assert table.offer(GM, "answer_attempt").default()["stat"] == "street-smarts"


def test_a_move_for_one_archetype_is_offered_to_and_suggested_for_no_other():
    table = on_mission(pack=OURS)
    correct(table, YUN, "stress", 4)
    table.do(B, "take", about=WICK)
    assert f"{WICK}.pep-talk" not in [offer.about for offer in table.offers(B, "act")]
    with pytest.raises(Refused, match="not a move that Wick can make"):
        table.do(C, "suggest", who=WICK, args={"move": "pep-talk"})
    act(table, B, OKORO, "pep-talk", [4, 4])
    assert who(table, YUN).stress == 1 and "Okoro talks Yun round." in table.chronicle(C)


@pytest.mark.parametrize(("faces", "ammo"), [([4, 4], 5), ([3, 3], 4)])
def test_resupplying_gives_two_ammo_or_one(faces, ammo):
    table = on_mission(pack=OURS)
    act(table, B, STITCH, "scrounge", faces, target=YUN)
    assert who(table, YUN).ammo == ammo


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Street Smarts", "luck", r"bluff\].stat: must be aim, nerve, wits, craft or street-smarts, not “luck”"),
        ('"sawbones"', '"cook"', "no archetype “cook”"),
        ('["sergeant"]', '["cook"]', "no archetype “cook”"),
        ("wave {name}", "wave {who}", r"bluff\].on_success"),
        ('id = "aim"', 'id = "any"', "another meaning"),
        ('id = "pep-talk"', 'id = "inflict-damage"', "could not be won"),
    ],
)
def test_a_mistake_in_an_own_move_or_stat_is_named(old, new, message):
    with pytest.raises(Invalid, match=message):
        packs.read(OURS.replace(old, new), GAMES)


def grown(state, *changes):
    game, content = GAMES["team-play"], packs.content_of(packs.read(OURS, GAMES)[1])
    for change in changes:
        change(content)
    return game.with_pack(state, packs.from_content(game, content))


def test_what_is_prepared_in_play_can_be_used_and_nothing_in_play_changes():
    table = on_mission()
    table.do(GM, "change_item", item=0, amount=0)
    call(table, B, OKORO)
    before = table.state
    after = grown(
        before,
        lambda pack: pack["team_moves"][0].update(modifier=-3),
        lambda pack: pack["archetypes"][0].update(nerve=-3),
        lambda pack: pack["items"].append({"kind": "stash", "name": "Eels"}),
        lambda pack: pack["rivals"].append({"name": "The Eels", "points": 3, "form": 1}),
    )
    assert (after.squad, after.scene, after.team_move("cover-me").modifier) == (before.squad, before.scene, -1)
    assert after.team.moves == ("cover-me", "medic", "long-con") and after.stat("street-smarts").name == "Patter"
    assert [(n, item.name) for n, item in after.team.items[3:]] == [(4, "Scrip, from Auntie Bell"), (5, "Eels")]
    assert after.team.rivals[:-1] == before.team.rivals and after.team.rivals[-1].name == "The Eels"
    table.table.match = after
    table.do(B, "close")
    assert table.state.team_move("cover-me").modifier == -3


def test_in_the_lobby_the_teams_name_follows_the_pack_unless_the_host_chose_one():
    lobbies = (Sitting("team-play", 3, lobby=True, **options).state for options in ({}, {"team": "Ours"}))
    assert [grown(each, lambda pack: pack.update(team="Eels")).team.name for each in lobbies] == ["Eels", "Ours"]


def test_a_made_up_foe_is_saved_as_a_pack_and_is_neither_doubled_nor_lost_when_one_is_loaded():
    table = on_mission()
    table.do(GM, "own_foe", name="Brakeman", count=0)
    saved, found = table.game.drafted_pack(table.state), []
    for text in (saved, saved.replace("Brakeman", "Guard")):
        state = table.game.with_pack(table.state, packs.read(text, GAMES)[1])
        found.append([(foe.id, foe.name) for foe in state.foe_kinds if foe.id.startswith("own")])
    assert found == [[("own-0", "Brakeman")], [("own-1", "Brakeman"), ("own-0", "Guard")]]
