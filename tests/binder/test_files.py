import json
from pathlib import Path

import pytest

from crosscut.binder.contents import CardText, Clock, Contents, Entry, ListText
from crosscut.binder.files import read, written
from crosscut.errors import Invalid, TooLarge

KEPT = Path(__file__).with_name("binder-format-1.json").read_bytes()
SKY = ("d6", [("Rain", 3), ("Fog", 2), ("Sun", 1)])


def brought(name, content):
    contents = read(name, (content if isinstance(content, str) else json.dumps(content)).encode())
    assert read("binder.json", written(contents)) == contents
    return contents


def lists(name, content):
    return {
        each.title: (each.die, [(entry.text, entry.weight) for entry in each.entries])
        for each in brought(name, content).lists
    }


def own(**parts):
    return {"format": "crosscut-binder", "version": 1, **parts}


def test_format_1_is_read_and_written():
    clocks = Clock("Suspicion", 6, 2), Clock("Debt", None, -3)
    sides = "Keeps the ferry.\n\nSee [[The mill]].", "She sank the last one."
    contents = Contents(
        (CardText("Zoë", *sides, "person", "0123456789abcdef", "A woman with an oar", clocks), CardText("The mill")),
        (
            ListText("Names", (Entry("Ada", 3), Entry("Bo"))),
            ListText("Road", (Entry("1d4 wolves", 15, (2, 6)), Entry("[[Names]]", 21, (7, 12))), "2d6"),
        ),
    )
    assert read("any name", KEPT) == contents
    assert json.loads(written(contents)) == json.loads(KEPT)
    assert read("binder.json", written(Contents())) == Contents()


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ({"title": " "}, "Card 1. Title: this cannot be empty"),
        ({"title": "\u200b"}, "nothing in it that can be seen"),
        ({"title": "[erased]"}, "marks what is gone"),
        ({"title": "a" * 81}, "the limit is 80"),
        ({"back": "a" * 20_001}, "Back: the limit is 20,000"),
        ({"picture": "p", "alt": "a" * 401}, "the limit is 400"),
        ({"kind": "monster"}, r"cards\[0\].kind"),
        ({"clocks": [{"label": "a b"}, {"label": "a  b"}]}, "Two clocks"),
        ({"clocks": [{"label": "a", "size": 0}]}, "1 to 24 segments"),
        ({"clocks": [{"label": "a", "size": 4, "count": 5}]}, "from 0 to 4"),
        ({"clocks": [{"label": "a", "count": 10**30}]}, "to 1,000,000"),
        ({"clocks": [{"label": str(n)} for n in range(13)]}, "12 clocks"),
    ],
)
def test_a_card_that_could_not_be_typed_is_refused(card, said):
    with pytest.raises(Invalid, match=said):
        brought("b.json", own(cards=[{"title": "A", **card}]))


@pytest.mark.parametrize(
    ("die", "entries", "said"),
    [
        ("", [], "no entries"),
        ("", [{"weight": 0}], "more than 0"),
        ("", [{"weight": 10**16}], "at most"),
        ("", [{"text": "\0"}], "no text"),
        ("d6", [{}], "needs a span"),
        ("d6", [{"span": [1, 5]}], "gap"),
        ("d6", [{"span": [1, 6]}, {}], "no number"),
        ("d6", [{"span": [1, 6]}, {"span": [6, 6]}], "overlap"),
        ("d6", [{"span": [6, 1]}], "backwards"),
        ("d6", [{"span": [1, 10**30]}], "does not fit"),
        ("", [{"span": [1, 10**30]}], "cannot be rolled"),
        ("d0", [{"span": [1, 1]}], "rolls nothing"),
        ("9999d9999", [{"span": [1, 1]}], "too much"),
    ],
)
def test_a_list_that_could_not_be_rolled_is_refused(die, entries, said):
    with pytest.raises(Invalid, match=f"List 1, “A”.*{said}"):
        brought("b.json", own(lists=[{"title": "A", "die": die, "entries": [{"text": "a"} | e for e in entries]}]))


def test_text_is_cleaned_and_weights_follow_the_die():
    listed = {"title": "A", "die": "1D6", "entries": [{"text": "a\nb", "span": [1, 6], "weight": -1}]}
    assert brought("b.json", own(cards=[{"title": " A\n\u202eb", "face": "c\0\r\nd"}], lists=[listed])) == Contents(
        (CardText("A b", "c\nd"),), (ListText("A", (Entry("a b", 6, (1, 6)),), "d6"),)
    )


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.md", b"", "empty"),
        ("a.csv", b",,\n,,", "no cards and no lists"),
        ("a.csv", b"Names,Jobs", "the only row"),
        ("a.csv", b"Face,Back\na,b", "headed Title"),
        ("a.json", b'{"oracles": {"a": {"rows": [{"min": 1, "max": 1, "text": "a"}, {"max": 2}]}}}', "only one end"),
        ("a.html", b"<p>Hello</p>", "does not say what kind"),
        ("a.md", b"{\\rtf1 hello}", "rich text"),
        ("a.json", KEPT[:-20], "not whole, valid JSON"),
        ("a.json", b'{"format": "crosscut-archive"}', "not a binder"),
        ("a.json", b'{"format": "crosscut-binder", "version": 2, "cards": 1}', "Upgrade"),
        ("a.json", b'{"results": ' + b"[" * 1_000_000, "too deeply"),
        ("a.json", b'{"results": 3}', "wrong shape"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_refused_by_its_cause(name, data, said):
    with pytest.raises(Invalid, match=said):
        read(name, data)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.md", "a" * (8 * 2**20 + 1), "8 MB"),
        ("a.md", "# a\n" * 2001, "2,000 cards"),
        ("a.md", "# d2\na\nb\n" * 501, "500 lists"),
        ("a.md", "# d6\n" + "- a\n" * 2001, "2,000 entries"),
        ("a.md", "a\n" * 50_000, "20,000 characters"),
        ("a.csv", "title,face\n" + "a,b\n" * 2001, "2,000 cards"),
        ("a.csv", "b\n" * 2001, "2,000 entries"),
        ("a.csv", "list,entry\n" + "".join(f"L{n},a\n" for n in range(501)), "500 lists"),
        ("a.json", own(cards=[{}] * 2001), "2,000 cards"),
        ("a.json", {"name": "a", "results": [{}] * 2001}, "2,000 entries"),
        ("a.json", {"oracles": {n: {"rows": [{"min": 1, "max": 1}]} for n in range(501)}}, "500 lists"),
    ],
    ids=lambda each: str(each)[:16],
)
def test_limits_are_named(name, content, said):
    with pytest.raises(TooLarge, match=said):
        brought(name, content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(encoding):
    data = "# Zoë’s café\r\nIt is “closed”.\r\n".encode(encoding)
    assert read("C:\\Notes\\A.MD", data).cards == (CardText("Zoë’s café", "It is “closed”."),)


def test_notes_give_a_card_for_each_heading():
    text = (
        "---\ntitle: 'The ferry'\ntags:\n  - game/scene\n---\nDusk.\n\n# People\n## **Ada** ##\nSee [[Mill]].\n\n---\n"
        "## Mill\nKind: place\n```\n# no heading\nBack: no label\n```\n\nBo\n==\n#tag\n# Empty"
    )
    assert brought("a.md", text).cards == (
        CardText("The ferry", "Dusk.", kind="scene"),
        CardText("Ada", "See [[Mill]].", kind="person"),
        CardText("Mill", "```\n# no heading\nBack: no label\n```", kind="place"),
        CardText("Bo", "#tag", kind="scene"),
        CardText("Empty", kind="scene"),
    )
    assert brought("notes/Old_mill.txt", "Damp.").cards == (CardText("Old mill", "Damp."),)


@pytest.mark.parametrize(
    "hidden",
    [
        "Back: A spy.",
        "**Secret:** A spy.",
        "**GM notes**:\nA spy.",
        "### Secrets\nA spy.",
        "## Back\nA spy.",
        "%% A spy. %%",
        "<!--\nA spy.\n-->",
        "> [!secret]-\n> A spy.",
    ],
)
def test_ways_to_mark_a_back(hidden):
    cards = brought("a.md", f"## Ada\nA cook.\n{hidden}\n## Bo\nA boy.").cards
    assert cards == (CardText("Ada", "A cook.", "A spy."), CardText("Bo", "A boy."))


def test_what_is_under_a_secret_heading_reaches_no_face():
    cards = brought("a.md", "# Ada\n## Secrets\n### Debt\nTen.\n%%\n# Plan\n%%\n# GM only\nAll die.").cards
    assert [(card.title, card.face) for card in cards] == [("Ada", ""), ("GM only", "")]
    assert "Ten." in cards[0].back and "# Plan" in cards[0].back and cards[1].back == "All die."


def test_a_comment_on_a_heading_stays_with_its_card():
    assert brought("a.md", "# Ada\n# Bo %% a spy %%").cards == (CardText("Ada"), CardText("Bo", back="a spy"))


@pytest.mark.parametrize(
    "section",
    [
        "| Roll | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4-5 | Fog |\n| 6 | Sun |\n^sky",
        "| | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4-5 | Fog |\n| 6 | Sun |",
        "d6\n1-3 Rain\n4-5 Fog\n6 Sun",
        "1–3. Rain\n4–5. Fog\n6. Sun",
        "- 1–3 Rain\n- 4–5 Fog\n- 6 Sun",
    ],
)
def test_a_section_that_is_only_a_table_is_a_list(section):
    assert lists("a.md", f"# Sky\n\n{section}\n") == {"Sky": SKY}


@pytest.mark.parametrize(
    "text",
    [
        "# Plan\n1. Go in\n2. Get out",
        "# Kings\n| Years | Who |\n|-|-|\n| 1901-1910 | Ed |\n| 1911-1936 | George |",
        "# 2d6 wolves\nThey howl.\nThey bite.",
        "# Sky\nRoll at dawn.\n\n| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Sun |",
    ],
)
def test_other_sections_stay_cards(text):
    assert [card.face for card in brought("a.md", text).cards] == [text.partition("\n")[2]]


@pytest.mark.parametrize("table", ["# Sky (d6)\n\n\n1-2 a\n4-6 b", "# Sky\n| | Sky |\n|-|-|\n| 1-2 | a |\n| 4-6 | b |"])
def test_a_gap_in_notes_is_named_by_its_line_in_the_file(table):
    with pytest.raises(Invalid, match="Line 8: there is a gap"):
        brought("a.md", f"---\na: b\n---\n{table}")


@pytest.mark.parametrize(
    "text",
    [
        "d6,Sky\n1-3,Rain\n4-5,Fog\n6,Sun",
        "```csv\nd6,Sky\n1-3,Rain\n4-5,Fog\n6,Sun\n```\n",
        "1-3;Rain\n4-5;Fog\n6;Sun",
        "sep=;\nWeather, by day;\n;\nRoll;Result;\n1-3;Rain;\n4-5;Fog;\n6;Sun;\n;;",
        "\tmin\tmax\ttext\n\t1\t3\tRain\n\t4\t5\tFog\n\t6\t6\tSun",
        "1-3 Rain\n4-5 Fog\n6 Sun",
    ],
)
def test_a_sheet_is_a_list(text):
    assert lists("Sky.csv", text) == {"Sky": SKY}


def test_a_sheet_of_one_column_keeps_its_commas():
    assert lists("a.csv", 'Entry\nRain, then sun\nFog\n"Hail, hard"\nSnow') == {
        "a": ("", [("Rain, then sun", 1), ("Fog", 1), ("Hail, hard", 1), ("Snow", 1)])
    }


def test_the_sum_under_a_sheets_weights_is_no_entry():
    assert lists("a.csv", "Entry;Weight\nRain;0,5\nSun;1,5\nTotal;2") == {"a": ("", [("Rain", 1), ("Sun", 3)])}


def test_a_sheet_holds_several_lists():
    both = {"Names": ("", [("Ada", 1), ("Bo", 1)]), "Jobs": ("", [("Cook", 1)])}
    assert lists("a.csv", "Names,Jobs\nAda,Cook\nBo,") == both
    assert lists("a.csv", "Names,Jobs\n,Cook\n,Smith") == {"Jobs": ("", [("Cook", 1), ("Smith", 1)])}
    assert lists("a.tsv", "List\tEntry\nNames\tAda\n\tBo\nJobs\tCook") == both


def test_a_sheet_of_cards_puts_other_columns_on_the_back():
    assert brought("a.csv", 'Name,Type,Description,Secret,Age\nAda,NPC,"A cook,\nold",A spy,60\nRex,Dog').cards == (
        CardText("Ada", "A cook,\nold", "A spy\n\nAge: 60", "person"),
        CardText("Rex", back="Type: Dog"),
    )


def test_foundry_12():
    results = [
        {"range": [4, 6], "weight": 1, "type": "document", "documentCollection": "RollTable", "text": "Loot"},
        {"range": [1, 3], "weight": 1, "text": "<b>[[/r 1d4 # pack]]</b> @UUID[Actor.x1]{wolves}"},
        {"range": [1, 3], "weight": 1, "text": "fog &amp; rain"},
    ]
    assert lists("a.json", {"name": "Road", "formula": "1d6", "results": results}) == {
        "Road": ("d6", [("[[1d4]] wolves; fog & rain", 3), ("[[Loot]]", 3)])
    }


def test_foundry_13():
    results = [
        {"range": [2, 6], "name": "", "description": "<p>Rain.</p><p>Mud.</p>", "documentUuid": None},
        {"range": [7, 7], "name": "Fog", "description": "<p>Thick</p>"},
        {"range": [8, 12], "name": "Loot", "description": "", "documentUuid": "Compendium.a.b.RollTable.c"},
    ]
    assert lists("a.json", [{"name": "Road", "formula": "2d6", "results": results}]) == {
        "Road": ("2d6", [("Rain. Mud.", 15), ("Fog — Thick", 6), ("[[Loot]]", 15)])
    }


@pytest.mark.parametrize("version", ["0.0.10", "0.1.0"])
def test_datasworn(version):
    old = version == "0.0.10"
    link = "id:" if old else "datasworn:"

    def row(low, high, text, **more):
        roll = {"min": low, "max": high}
        return {"text": text, **more, **(roll if old else {"roll": low and roll})}

    def table(id, name, *rows):
        return {"contents": {"t": {"_id": id, "name": name, "dice": "1d100", "rows": rows}}}

    inner = {"name": "Moons", **table("x/moon", "Look", row(1, 100, "Grey", text2="__Dust__"), row(None, None, "No"))}
    rows = row(1, 90, f"[Moon]({link}x/moon)"), row(91, 100, f"[Pay]({link}x/move)")
    oracles = {"a": {"name": "Worlds", **table("x/world", "Look", *rows), "collections": {"b": inner}}}
    assert lists("a.json", {"datasworn_version": version, "oracles": oracles}) == {
        "Worlds: Look": ("d100", [("[[Moons: Look]]", 90), ("Pay", 10)]),
        "Moons: Look": ("d100", [("Grey — Dust", 100)]),
    }


def test_a_datasworn_table_that_misses_its_die_is_weighed_by_its_ranges():
    rows = [{"min": 1, "max": 30, "text": "a"}, {"min": 31, "max": 50, "text": "b"}]
    package = {"oracles": {"t": {"name": "Hills", "dice": "1d100", "rows": rows}}}
    assert lists("a.json", package) == {"Hills": ("", [("a", 30), ("b", 20)])}
