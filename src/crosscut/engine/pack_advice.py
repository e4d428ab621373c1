"""What to tell someone whose pack is not TOML: the line, the cause and the likely fix."""

import re
import unicodedata

from crosscut.engine.text import printable, shortened

# No TOML starts in these ways.
_OTHER_KINDS = {
    r'\{\s*"kind"\s*:\s*"crosscut': "a table’s archive, which is for Import",
    r'\{\s*"|\[\s*\{': "JSON",
    r"<(?:!doctype|html|head|meta)": "a web page (HTML)",
    r"<\?xml": "XML",
    r"---\n|\w+: \S": "YAML or plain prose",
}
_STRAIGHT = 'Use straight quotes, as in "this".'
_COMMENT = "A comment starts with #."
# By a part of tomllib's message.
_FIXES = {
    "Illegal character '\\n'": 'Close the quotes on the same line, or put """ round text of several lines.',
    "Found invalid character '\\n'": "Close the quotes on the same line.",
    "Unterminated string": "Some quotes are never closed.",
    'Expected "': "Some quotes are never closed.",
    "Unescaped": "Write a backslash twice, as \\\\.",
    "Invalid hex": "Write a backslash twice, as \\\\.",
    "Unclosed array": 'Put a comma between the entries, end the list with ], and write a quote inside text as \\".',
    "Unclosed inline": "Put a comma between the keys, and end the table with } on the same line.",
    "Cannot overwrite": "This key is given twice. Remove one, or put a [[heading]] above the new entry.",
    "Cannot declare": "This heading is given twice. An entry in a list has two brackets, as in [[settings]].",
    "Expected '='": f"Write key = value, with _ for any space in the key. {_COMMENT}",
    "Expected ']": "End the heading with as many brackets as it starts with, and write _ for any space in it.",
    "Expected newline": 'Give one value: a list goes in [ ], text in quotes, and a quote inside text as \\".',
    "Invalid statement": f"Each line is a [heading] or key = value. {_COMMENT}",
    "Invalid value": 'Put text in quotes, as in "this", and end any list above with ].',
}


def other_kind(text: str) -> str | None:
    start = text.lstrip()[:100].lower()
    return next((kind for form, kind in _OTHER_KINDS.items() if re.match(form, start)), None)


def character_name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()


def _fix(problem: str, before: str, rest: str) -> str:
    if "\0" in rest:
        return "The file may be UTF-16 with no byte order mark. Save it as UTF-8."
    if rest and not rest[0].isprintable():
        return f"There is an invisible character there, {character_name(rest[0])}. Delete it, or type the line again."
    unclosed = not rest or problem.startswith(("Unclosed", "Expected newline"))
    if rest.startswith(tuple("“”‘’„«»″")) or (unclosed and re.search(r"[“”″]|’[\s,\]]*$", before)):
        return _STRAIGHT
    if re.match(r"[−–—‐‑] ?[0-9]", rest):
        return "Write a minus sign as a plain hyphen, as in -1."
    if rest and "！" <= rest[0] <= "～":
        return f"Write the plain {unicodedata.normalize('NFKC', rest[0])}, not the full-width {rest[0]}."
    if rest.startswith(("//", ";", "/*")):
        return "A line needs no semicolon at its end. " * rest.startswith(";") + _COMMENT
    if problem.startswith("Invalid value"):
        if word := re.match(r"(?i)(?:(true|yes|on)|false|no|off)\s*(?:#|$)", rest):
            return f"Write {'true' if word[1] else 'false'}, in small letters."
        if not rest or rest[0] == "#":
            return "Give a value after the =, or remove the line."
    if problem.startswith("Expected newline") and re.search(r"=\s*[-+]?[0-9]+$", before):
        return "Write a number in plain digits, with no separator, unit or leading zero. Put anything else in quotes."
    return next((fix for part, fix in _FIXES.items() if part in problem), "")


def bad_toml(text: str, error: str) -> str:
    problem, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    if found := re.match(r"line (\d+), column (\d+)", place):
        number, column = min(int(found[1]), len(lines)), int(found[2]) - 1
    else:
        # The text ran out. In an unclosed quote, the place to look is where it opened.
        opening = max(text.rfind('"""'), text.rfind("'''"))
        unclosed = opening >= 0 and text.count(text[opening : opening + 3]) % 2
        number = text.count("\n", 0, opening) + 1 if unclosed else len(lines)
        column = len(lines[number - 1])
    line = lines[number - 1]
    before, rest = line[max(0, column - 200) : column], line[column : column + 200]
    shown = printable(shortened("…" * (column > 40) + before[-40:] + rest, 70))
    plain = "The quotes are not closed" if problem.endswith("character '\\n'") else shortened(problem, 100)
    cause = f"The pack is not valid TOML at line {number}, column {column + 1}: {plain}."
    return f"{cause} {_fix(problem, before, rest)} The line reads: {shown}"
