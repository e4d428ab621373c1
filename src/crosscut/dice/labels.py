"""Words after the dice. Those that would change the roll are obeyed or refused, and only the rest are a label."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crosscut.dice import advice
from crosscut.dice.terms import Pool
from crosscut.errors import Invalid

_SPELT = "one|two|three|four|five|six|seven|eight|nine|ten"
_NUMBERS = {word: n for n, word in enumerate(_SPELT.split("|"), 1)}
_N = rf"(?:[0-9]+|{_SPELT})\b"
_FACES = rf"(?:[0-9]+(?:['’]?s)?|(?:{_SPELT})(?:e?s)?)\b"
_DIE = r"[0-9]*d[0-9%]"
_KEEP = r"keep(?:ing)?|tak(?:e|ing)|pick(?:ing)?|choos(?:e|ing)|us(?:e|ing)"
_DROP = r"drop(?:ping)?|discard(?:ing)?|ignor(?:e|ing)|remov(?:e|ing)"
_HIGH = r"highest|higher|best|better|top|largest|biggest"
_LOW = r"lowest|lower|worst|worse|bottom|smallest"
# What shows that a phrase is whole: "keep 3 for strength" is, and "keep 3 guards busy" is not.
_SURELY_ENDS = r"(?= ?(?:$|[-+*/),;:](?![a-z]))| (?:for|vs|plus|minus)\b| \()"
_ENDS = rf"(?:{_SURELY_ENDS}|(?=[.!]| (?:to|on|and|then|with|keep|drop)\b))"

_LEAD = r"(?:and |then )*"
_KEEPING = re.compile(
    rf"{_LEAD}(?:(?:{_KEEP}|(?P<drop>{_DROP})) )?(?:the )?(?:(?P<before>{_N}) )?(?:(?P<high>{_HIGH})|{_LOW})"
    rf"(?: (?P<after>{_N}))?(?: die| dice)?{_SURELY_ENDS}"
)
_KEEPING_SOME = re.compile(
    rf"{_LEAD}(?:keep(?:ing)?|(?P<drop>drop(?:ping)?)) (?P<count>{_N})(?: die| dice)?{_SURELY_ENDS}"
)
_HOW_MANY = re.compile(rf"(?:{_SPELT})\b(?: die| dice)?{_SURELY_ENDS}")
_ADDING = re.compile(rf"{_LEAD}(?P<sign>plus|minus) (?:(?=[0-9]+\b|{_DIE}|\()|(?P<spelt>{_SPELT})\b{_SURELY_ENDS})")
_LAST_EDGE = re.compile(r"(?:^|,? )(?:(?:with|at|w/) (?P<word>adv|dis|disadv)(?:antage)?|(?P<short>adv|disadv))$")


def _count(word: str | None) -> int:
    return _NUMBERS.get(word or "one") or int(word or 1)


def as_notation(dice: str, words: str) -> tuple[str, int] | None:
    """The notation for the phrase that these plain words start with, and the phrase's length."""
    if found := _ADDING.match(words):
        return f"{'+' if found['sign'] == 'plus' else '-'}{_NUMBERS.get(found['spelt'], '')}", found.end()
    if dice.endswith(("highest", "lowest")) and (found := _HOW_MANY.match(words)):
        return str(_count(found[0].split()[0])), found.end()
    # After "4d6dl1" such words may only say what that means, and after "d8+2d6" they may be about all three dice.
    if not re.fullmatch(r"[^d]*(?:[2-9]|[0-9]{2}) ?d ?(?:[0-9]+|%|f) ?!?", dice):
        return None
    if found := _KEEPING_SOME.match(words):
        return f"{'dl' if found['drop'] else 'kh'}{_count(found['count'])}", found.end()
    if (found := _KEEPING.match(words)) and (" " in found[0] or found[0] in ("highest", "lowest")):
        how = ("d" if found["drop"] else "k") + ("h" if found["high"] else "l")
        return f"{how}{_count(found['before'] or found['after'])}", found.end()
    return None


def last_edge(dice: str, words: str) -> tuple[str, int] | None:
    """The adv or dis that ends "stealth with advantage", and where it starts."""
    found = _LAST_EDGE.search(words)
    # "2d20kh1" has its advantage already, and "2d20" may be meant to.
    if found is None or re.search(r"k|d[hl]|drop|adv|dis|2 ?d ?20", dice):
        return None
    return "dis" if "dis" in found[0] else "adv", found.start()


class _Change(NamedTuple):
    """Words that would change a roll, and what to write instead."""

    words: str
    instead: str
    # Whether the words leave this pool as it is, as "exploding" does 3d6!.
    harmless: Callable[[Pool, str], bool] = lambda pool, words: False


def _chooses(pool: Pool, words: str) -> bool:
    return bool(pool.keeps or pool.edge)


def _nothing_to_choose(pool: Pool, words: str) -> bool:
    if pool.size == 1:
        return " of " not in words
    # "4d6dl1 drop lowest" says one thing twice, where "5d6dl1, drop highest" asks for more.
    how = ("d" if re.match(_DROP, words) else "k") + ("l" if re.search(rf"low|{_LOW}", words) else "h")
    how = "dl" if how == "dh" and not re.search(rf"high|{_HIGH}", words) else how
    return any(each == how and _count(next(iter(re.findall(_N, words)), None)) == n for each, n in pool.keeps)


def _has_edge(pool: Pool, words: str) -> bool:
    in_the_story = " " in words
    return in_the_story or pool.edge == ("dis" if "dis" in words else "adv") or bool(pool.keeps)


def _no_count(pool: Pool, words: str) -> bool:
    """A target for few dice, or one that no single die could reach, is a target for the total."""
    return bool(pool.success) or pool.size < 3 or any(int(n) > pool.sides for n in re.findall("[0-9]+", words))


_KEEP_INSTEAD = "To keep or drop dice, write it straight after them, as in 4d6kh3, 2d20kl1 or 4d6dl1."
_EDGE_INSTEAD = "To roll twice, write adv or dis straight after the roll, as in d20+5 adv."
_COUNT_INSTEAD = "To count the dice that reach a number, write it as in 6d10cs>=7."
_EXPLODE_INSTEAD = "To roll another die for each that shows its top face, write it as in 3d6!."
_SUM_INSTEAD = "Write arithmetic with signs and numbers, before the label, as in (2d6+3)*2."
# "Press the advantage" and "create an advantage" are things that a character does.
_IN_THE_STORY = (
    r"(?:(?<!with )(?:the|an|my|our|his|her|their)|no|without|take|taking|press|seize|gain|create|secure|for)"
)
# Other rollers' codes. In capitals they count only as the first word, as "room F1" is a place.
_CODE = r"(?:^|\b(?=(?-i:[a-z])))(?:{})(?:[<>=]+ ?)?[0-9]+(?:[a-z]{{1,2}}[0-9]+)*\b"

_CHANGES = (
    _Change(
        r"\b(?:vs|versus|against)\.? \(?[0-9]*d(?:[0-9]+|%)",
        "To set one roll against another, write d6+2>2d10 for who wins, or d6+2-2d10 for the margin.",
    ),
    _Change(
        r"\b(?:[0-9]+[dw]|(?-i:[dw]))(?:[0-9]+|%)|^d[0-9]+"
        r"|(?:\b(?:and|or|with|plus) |[+*&] ?| [-/] ?)d[0-9]+|\b[0-9]+df\b",
        "Make one roll at a time, or add the dice together with +, before the label.",
    ),
    _Change(rf"\+ ?[0-9]+|(?:^| )[-/] ?[0-9]+|[*^] ?[0-9]+|\b(?-i:x) ?{_N}|\([-/][0-9]+\)", _SUM_INSTEAD),
    _Change(
        rf"^{_LEAD}(?:plus|minus)\b|^(?:and|with|less|over) {_N}$|\b(?:multipl(?:y|ied)|divided?) by {_N}"
        rf"|\b(?:plus|minus|times|add(?:ing)?|subtract(?:ing)?|(?:bonus|penalty|mod|modifier)(?: of)?) {_N}"
        rf"|\b{_N} (?:bonus|penalty)\b|\b(?:halved|doubled|tripled|squared)$"
        rf"|^{_LEAD}(?:half|halve|double|triple)(?: it| that| damage| the (?:total|result|damage))?{_ENDS}",
        _SUM_INSTEAD,
    ),
    _Change(
        rf"^twice{_ENDS}|\broll(?:ed)? twice\b|\b[0-9]+ times$|^{_N} times$",
        "Make one roll at a time, or write d20 adv.",
    ),
    _Change(rf"\bround(?:ed|ing)? up{_ENDS}", advice.ROUNDING_UP),
    _Change(
        rf"\b(?:{_KEEP}|{_DROP}) (?:the )?(?:{_N} )?(?:highest|lowest|(?:{_HIGH}|{_LOW}|middle)(?: {_N}|{_ENDS}))"
        rf"|\b(?:keep(?:ing)?|{_DROP}) (?:[0-9]+\b|{_FACES}{_ENDS})|^(?:keep|drop|take) (?:high|low)(?: {_N}|$)"
        rf"|^(?:the )?(?:{_HIGH}|{_LOW}|middle) (?:of )?{_N}|\b(?:highest|lowest)(?: {_N})?$",
        _KEEP_INSTEAD,
        _nothing_to_choose,
    ),
    _Change(_CODE.format("k[hlm]?|d[hl]|p[hl]?") + r"|\b(?-i:k[hl]|d[hl])\b", _KEEP_INSTEAD),
    _Change(
        rf"\b(?:adv|disadv|(?-i:dis))\b|\b(?:{_IN_THE_STORY} )?(?:dis)?advantage\b(?! of)",
        _EDGE_INSTEAD,
        _has_edge,
    ),
    _Change(r"^ea$|\belven accuracy\b", "For the best of three, write 3d20kh1.", _chooses),
    _Change(rf"\bwith (?:an? |{_N} )?(?:bonus|penalty|extra) (?:die|dice)\b", _KEEP_INSTEAD, _chooses),
    _Change(_CODE.format("t|f|b|c[sf]|[ds]f|ms") + r"|^(?:even|odd)$", _COUNT_INSTEAD),
    _Change(
        rf"\b(?:target(?: number)?|tn|diff|difficulty|success(?:es)?|hits? on)(?: on| at| of)? ?[>=]* ?[0-9]+"
        rf"|\bcount(?:ing)? (?:the )?(?:{_FACES}|successes|hits|evens|odds){_ENDS}|^(?:successes|hits)$"
        r"|[<>≤≥]=? ?[0-9]+|\b[0-9]+(?:\+| or (?:more|higher|better|less|lower))",
        _COUNT_INSTEAD,
        _no_count,
    ),
    _Change(_CODE.format("i?e|xo?") + r"|^(?:i?e|xo?)$|\b(?:8|9|10)[- ]again\b", _EXPLODE_INSTEAD),
    _Change(
        rf"^{_LEAD}(?:with )?(?:explod(?:e|es|ing)|aces|acing|open[- ]ended){_ENDS}|\bexploding(?: dice|$)"
        rf"|\bexplod(?:e|es|ing) (?:on )?{_FACES}|\b{_FACES} explode",
        _EXPLODE_INSTEAD,
        lambda pool, words: pool.open_ended,
    ),
    _Change(
        r"^(?:compound(?:ing)?|penetrating)$",
        advice.COMPOUNDING,
        lambda pool, words: pool.compounds and words[0] == "c",
    ),
    _Change(
        _CODE.format("i?r|r[roa]") + rf"|^r[ro]$|\bre-?roll(?:s|ing)? (?:on |any |all |the |an? )*"
        rf"(?:{_FACES}|{_LOW}|{_HIGH}|below|under|fail|miss|once|if|[<>=])",
        advice.REROLLS,
        lambda pool, words: pool.reroll is not None and words.startswith("re"),
    ),
    _Change(
        _CODE.format("min?|max?") + rf"|\b(?:min|(?-i:max)|minimum|maximum)(?: of)?(?: {_N}|\()|^at (?:least|most) {_N}"
        r"|^max(?:imi[sz]ed?|ed)$",
        advice.LEAST_AND_MOST,
    ),
)


def check(words: str, pools: list[Pool]) -> None:
    """Refuses a label, typed with no # before it, that reads as part of the roll."""
    main = max(pools, key=lambda pool: (bool(pool.keeps or pool.edge or pool.success or pool.open_ended), pool.size))
    for change in _CHANGES:
        for found in re.finditer(change.words, words, re.IGNORECASE):
            if not change.harmless(main, found[0].lower()):
                raise Invalid(
                    f"“{found[0].strip()[:30]}” looks like more of the roll. {change.instead} "
                    "If it is only a label, put # before the label."
                )
