"""Whose a character is, who they are, and how they are remembered."""

from crosscut.games.earth_resists.state import NOBODY
from tests.games.earth_resists.war import (
    SQUAD,
    STATION,
    STREET,
    TRAIN,
    TUNNEL,
    begin,
    deploy,
    end_missions,
    moves,
    operative,
    put,
    set_score,
)
from tests.support.sitting import A, B, C


def owners(table):
    return {sheet.character: sheet.owner for sheet in table.state.cast.sheets}


def second_mission():
    """The squad has won in Toronto, and is in the tunnel in another city."""
    table = deploy(begin())
    end_missions(table)
    table.do(B, "next_week")
    event = next(each.number for each in table.view(B).reports if each.city != "Toronto")
    table.do(B, "send_squad", event=event, team=SQUAD)
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=[each.id for each in table.state.pack.maps].index("subway"))
    put(table, TUNNEL, *SQUAD)
    return table


def test_another_players_character_sent_as_a_replacement_stays_theirs():
    table = deploy(begin(3))
    before = owners(table)
    set_score(table, "0", wound=2)
    assert before["5"] == C and "plays them" in table.offer(B, "reinforce").field("who").options[-1].hint
    table.do(B, "reinforce", who="5")
    assert owners(table) == before and "5" in table.view(C).able


def test_a_latecomer_gets_a_volunteer_who_walks_in_and_nobody_loses_a_character():
    table = deploy(begin())
    before, reserve = owners(table), table.state.reserve
    late = table.join("Late")
    assert owners(table) == before | {"6": late} and table.state.reserve == reserve
    assert operative(table, "6").place == STREET and "advance" in moves(table, late)


def test_a_player_whose_last_character_dies_gets_a_volunteer_and_not_someone_elses():
    table = begin(3)
    for id in "135":
        table.do(A, "rule_death", who=id)
    assert owners(table) == {"0": B, "2": B, "4": B, "6": C}


def test_a_replacement_can_be_made_your_own_until_their_first_roll():
    table = deploy(begin())
    set_score(table, "0", wound=2)
    table.do(B, "reinforce")
    table.do(B, "rewrite", about="6", name="Moth", number=5, skill="caving", other_skill="opera")
    assert (table.state.who("6").number, table.state.who("6").skills) == (5, ("caving", "opera"))
    table.do(A, "call_roll", who="6")
    assert "number" not in [field.name for field in table.offer(B, "rewrite", "6").fields]


def test_founders_have_homes_in_their_own_regions_and_no_two_share_a_look_or_a_tie():
    state = begin().state
    assert all(state.life(who.id).town in state.pack.regions[who.region].cities for who in state.characters)
    assert len({life.look for life in state.lives}) == len({life.ties for life in state.lives}) == 6


def test_a_life_can_be_rewritten_by_its_player_and_erased_with_their_words():
    table = begin()
    stock, face = table.state.life("0"), table.offer(B, "rewrite", "0").field("face").options[2].value
    table.do(B, "rewrite", about="0", face=face, ties="A parrot called Duty")
    life = table.state.life("0")
    assert (life.face, life.look, life.ties) == (face, stock.look, "A parrot called Duty") and face != stock.face
    assert "A parrot called Duty" in table.html(A)
    table.do(B, "erase_all_words")
    assert (table.state.life("0").look, table.state.life("0").ties) == (stock.look, "")


def test_a_veteran_who_dies_in_mid_mission_is_remembered_where_and_when_it_happened():
    table = second_mission()
    table.do(B, "rewrite", about="0", town="Moose Jaw", look="Whistles", ties="A parrot")
    table.tell(B, "prepare", "Tell the parrot.", about="0")
    table.do(A, "skip", faces=[6, 1])
    table.do(A, "threat", target="0", faces=[1, 1])
    table.do(B, "remember", about="0", text="She owed me a boot.")
    city = table.state.city("skirmish")
    told = f"Whistles. Served in Toronto and {city}. Comrade of Inés Quispe."
    told += f" Killed at the Subway Tunnel in {city}, in week 2. Leaves a parrot."
    memorial = table.chronicle(B).partition("## In memory")[2]
    assert told in table.html(A) and "She owed me a boot." in table.html(A)
    assert f"June Harlow, of Moose Jaw. {told}" in memorial and "**Last heard:** Tell the parrot." in memorial
    assert table.chronicle(B).count("She owed me a boot.") == memorial.count("She owed me a boot.") == 1
    end_missions(table)
    assert table.view(B).afterwards == "June Harlow leaves a parrot. Who makes the call?"


def test_two_who_come_through_a_mission_become_comrades():
    table = deploy(begin())
    set_score(table, "0", wound=1)
    end_missions(table, skirmish=False)
    assert [life.comrade for life in table.state.lives] == [None, "2", "1", None, None, None]


def test_a_comrade_beside_you_adds_one_to_your_morale_die():
    table = second_mission()
    table.do(A, "call_morale", who="0", faces=[5])
    assert table.state.who("0").morale == 6 and "thanks to a comrade" in table.journal(B)[-1]
    put(table, STATION, "1")
    table.do(A, "call_morale", who="0", faces=[5])
    assert table.state.who("0").morale == 5


def test_losing_a_comrade_costs_one_morale_but_never_breaks_you():
    for morale, after in ((6, 5), (2, 2)):
        table = second_mission()
        set_score(table, "1", morale=morale)
        table.do(A, "rule_death", who="0")
        assert [table.state.who(id).morale for id in "12"] == [after, 6]


def test_a_wound_or_a_death_by_correction_shows_no_die():
    table = deploy(begin())
    lines = len(table.table.journal.entries)
    set_score(table, "0", wound=3)
    table.do(A, "rule_death", who="1")
    assert [operative(table, id).fate for id in "01"] == ["wounded", "killed"]
    assert not [entry for entry in table.table.journal.entries[lines:] if entry.line.hands]


def test_a_death_can_be_ruled_at_base_and_one_that_is_undone_leaves_no_trace():
    table = deploy(begin())
    table.do(A, "rule_death", who="5")
    assert "Died in week 1." in table.html(B)
    table.do(A, "rule_death", who="0")
    end_missions(table)
    for id in "05":
        set_score(table, id, wound=1)
    assert "In memory" not in table.chronicle(B) and table.state.who("0").record[0].fate == "wounded"


def test_someone_lost_between_being_picked_and_the_briefing_does_not_go():
    table = begin()
    table.do(B, "send_squad", team=SQUAD)
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "rule_death", who="0")
    set_score(table, "1", wound=2)
    table.do(A, "brief")
    assert table.state.in_the_field == ["2", "3"]


def test_the_gm_can_call_for_a_roll_or_a_morale_check_outside_a_mission():
    table = begin()
    table.do(A, "call_roll", who="4", skill=True, text="Face the press", faces=[3, 1])
    assert "1 success" in table.html(B) and "question" not in table.journal(B)[-1]
    set_score(table, "4", morale=2)
    table.do(A, "call_morale", who="4", faces=[1])
    assert not table.state.who("4").fit


def test_nobody_rolls_for_cover_where_there_is_none():
    table = deploy(begin())
    put(table, TUNNEL, *SQUAD)
    table.do(A, "correct_location", place=TRAIN, what="cover", to=0)
    table.do(B, "advance", to=TRAIN, faces=[2, 1, 1])
    assert table.state.skirmish.threat == (TRAIN, (2, 1, 1)) and "no cover here" in table.html(B)


def test_a_new_name_is_explained_once_the_old_one_is_in_the_story():
    table = begin()
    table.do(B, "rewrite", about="0", name="Moth")
    deploy(table).do(B, "rewrite", about="0", name="Flame")
    assert "From then on, Moth went by Flame." in table.chronicle(B) and "June" not in table.chronicle(B)
