import pytest

from crosscut.engine.text import alike_key


@pytest.mark.parametrize(
    "twin", ["ANA", "Ana\u200b", "A\u00adna", "\u0410n\u0430", "\u0391na", "\uff21na", "Ana\ufe0f", "Ana\u2800", " Ana"]
)
def test_names_that_look_alike_share_a_key(twin):
    assert alike_key(twin) == alike_key("Ana")


def test_an_accent_is_the_same_however_it_is_typed():
    assert alike_key("Zo\u00eb") == alike_key("Zoe\u0308") == alike_key("Zo\u0451")


def test_names_that_look_different_do_not():
    names = ["Ana", "Anna", "An a", "Aña", "Ana 2", "Анна", "נועה", "李", "🎲", "🎭"]
    assert len(set(map(alike_key, names))) == len(names) and all(map(alike_key, names))


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\ufe0f", "\U000e0041"])
def test_an_invisible_name_has_no_key(name):
    assert alike_key(name) == ""
