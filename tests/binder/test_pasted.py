import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscut.binder import ranges
from crosscut.binder.pasted import as_text, read_list
from crosscut.errors import Invalid, TooLarge


def read(text, title="Road"):
    listed = read_list(title, text)
    assert read_list(title, as_text(listed)) == listed
    return listed.die, [(entry.text, entry.weight) for entry in listed.entries]


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nFog\nSun",
        "\ufeffRain\r\n\r\n  Fog \r\nSun\r\n",
        "- Rain\n* Fog\n+ Sun",
        "Weather\n•\tRain\n•\tFog\n•\tSun",
        "- [ ] Rain\n- [x] Fog\n- [ ] Sun\n-",
        "# Weather\nRain\nFog\nSun",
        "Road\n---\nRain\nFog\nSun",
        "1. Rain\n1. Fog\n1. Sun",
        "| Weather |\n|---|\n| Rain |\n| Fog |\n| Sun |",
    ],
)
def test_plain_entries_are_equally_likely(text):
    assert read(text) == ("", [("Rain", 1), ("Fog", 1), ("Sun", 1)])


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain\n4-5 Fog\n6 Sun",
        "1–3. Rain\n4 — 5) Fog\n(6) Sun",
        "1 to 3: Rain\n4 to 5: Fog\n6: Sun",
        "- **1–3** Rain\n- **4–5:** Fog\n- **6**. Sun",
        "1-3 - Rain\n4-5 - Fog\n6 - Sun",
        "D6 Weather\n1-3\nRain\n4-5\nFog\n6\nSun",
        "1d6\n3 or less Rain\n4-5 Fog\n6+ Sun",
        "d6\tWeather\n1-3\tRain\n4-5\tFog\n6\tSun",
        "Sky\n\n| Roll | Weather |\n|:-:|---|\n| 1–3 | Rain |\n| 4–5 | Fog |\n| 6 | Sun |",
        "1-3 | Rain\n4-5 | Fog\n6 | Sun",
        "Weather\tRoll\nRain\t1-3\nFog\t4-5\nSun\t6",
        "From\tTo\tWeather\n1\t3\tRain\n4\t5\tFog\n6\t\tSun",
        "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-3|Rain|6|Sun|\n|4-5|Fog|||",
        "1-3,Rain\n4-5,Fog\n6,Sun",
    ],
)
def test_ranges_give_weights(text):
    assert read(text) == ("d6", [("Rain", 3), ("Fog", 2), ("Sun", 1)])


@pytest.mark.parametrize(
    ("title", "text", "die", "weights"),
    [
        ("Road", "2-6 a\n7 b\n8-12 c", "2d6", [15, 6, 15]),
        ("Road", "6- a\n7-9 b\n10+ c", "2d6", [15, 15, 6]),
        ("Road", "3-4 a\n5-18 b", "3d6", [4, 212]),
        ("Road", "01-95 a\n96-00 b", "d100", [95, 5]),
        ("Road", "1-50 a\n51-99 b\n00 c", "d100", [50, 49, 1]),
        ("Road d%", "00-09 a\n10-99 b", "d100-1", [10, 90]),
        ("Road", "11-26 a\n31-65 b\n66 c", "d66", [12, 23, 1]),
        ("Road", "\n".join(f"{a}{b} x" for a in range(1, 7) for b in range(1, 7)), "d66", [1] * 36),
        ("Road", "\n".join(f"{n}. x" for n in range(1, 67)), "d66+0", [1] * 66),
        ("Road (d8+d12)", "2-3 a\n4-20 b", "d8+d12", [3, 93]),
        ("Road (d20)", "2d4\n2-4 a\n5-8 b", "2d4", [6, 10]),
        ("Road (2d4)", "a\nb\nc\nd\ne\nf\ng", "2d4", [1, 2, 3, 4, 3, 2, 1]),
        ("Road (d6)", "a\nb", "", [1, 1]),
        ("Road", "2d6-3\n-1-0 a\n1-9 b", "2d6-3", [3, 33]),
        ("Road", "Entry\tWeight\na\t3\nb\t0.5", "", [6, 1]),
    ],
)
def test_the_die_is_the_one_named_or_the_one_that_fits(title, text, die, weights):
    found, entries = read(text, title)
    assert (found, [weight for _, weight in entries]) == (die, weights)


@pytest.mark.parametrize(
    "text",
    [
        "3 goblins\n2 wolves\n7 rats",
        "3 goblins\n4 wolves\n5 rats",
        "A bear\n1 goblin\nA wolf",
        "2d6 wolves\n1d4 bears\nA troll",
        "2-8 wolves\n1-3 bears\nA troll",
        "1,000 coins\n2.5 miles of road\n10:30 train",
        "1 goblin\n5 wolves\n20 rats",
        "[[Inn|the inn]]\n[[Mill|the mill]]",
    ],
)
def test_numbers_that_form_no_run_are_text(text):
    assert read(text) == ("", [(line, 1) for line in text.split("\n")])


@pytest.mark.parametrize("mark", ["", ".", "\t"])
def test_wrapped_lines_join_their_entry(mark):
    text = f"1{mark} A cart with\n12 barrels\n2{mark} A well-\nknown thief\n3{mark} 3 goblins\n4{mark} Rain"
    assert [text for text, _ in read(text)[1]] == ["A cart with 12 barrels", "A well-known thief", "3 goblins", "Rain"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1-2 a\n4-6 b", "Line 2: there is a gap before it. No entry has 3 on d6"),
        ("1-3 a\n\n3-6 b", "Line 3: there is an overlap. It has 3, and so has line 1"),
        ("d8\n1-3 a\n4-6 b", "Line 3: there is a gap after it. No entry has 7–8"),
        ("1. a\n2. b\n4. c", "No entry has 3"),
        ("1 a\n2 b\n3 c\n5 d\n6 e", "No entry has 4"),
        ("11-16 a\n22-66 b", "No entry has 21 on d66"),
        ("2d6\n1-6 a\n7-12 b", "Line 2: 1–6 does not fit 2d6"),
        ("1-3: a\n6-4: b", "Line 2: 6–4 runs backwards"),
        ("1. a\n2.\n3. c", "Line 2: the entry has no text"),
        ("d6\tSky\n3-Jan\ta\n4\tb\n5-6\tc", "Line 2: “3-Jan” is not a number"),
        ("999d999\n1-3: a\n4-6: b", "too much for a list"),
        (" \n", "no entries"),
    ],
)
def test_a_fault_is_named_with_its_line(text, said):
    with pytest.raises(Invalid, match=said):
        read_list("Road", text)


def test_limits():
    assert len(read_list("Road", "a\n" * 2000).entries) == 2000
    for text in ("a\n" * 2001, "a\n" * 100_000, "a" * 20_001):
        with pytest.raises(TooLarge):
            read_list("Road", text)


PIECES = st.sampled_from([*'12 |\\-–.:#*"a•\xad\u200b', "d6", "[[", "]]", "Entry", "Weight", "---", "1-3 "])
AWKWARD = st.lists(PIECES, min_size=1, max_size=6).map("".join).filter(lambda text: text.strip(" \u200b"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(AWKWARD, st.integers(1, 2)), min_size=1, max_size=4), st.booleans(), st.sampled_from(["a", "d2"])
)
def test_any_list_reads_back_from_its_text(entries, numbered, title):
    rows, reached = [], 0
    for text, weight in entries:
        rows.append(ranges.Row("", text, ranges.Range(reached + 1, reached + weight) if numbered else None, weight))
        reached += weight
    listed = ranges.weighed(title, rows)
    assert read_list(title, as_text(listed)) == listed


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES | st.sampled_from(["\n", "\n", "\t", "0", "\n1", "\n2"]), max_size=30).map("".join))
def test_any_text_is_a_list_or_a_refusal(text):
    try:
        listed = read_list("Road", text)
    except Invalid:
        return
    assert read_list("Road", as_text(listed)) == listed
