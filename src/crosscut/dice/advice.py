"""What to tell someone whose dice could not be read."""

import re

_EXAMPLES = "Try something like 2d6+1, 4d6kh3 or d20 adv."
_ANY_DICE = re.compile(r"\b[0-9]*d[0-9]")
_LAST_DICE = re.compile(r"[0-9]*\s*d\s*(?:[0-9]+|%|f)[a-z0-9!]*\s*$", re.IGNORECASE)

REROLLS = "Write 2d6ro1 to reroll ones once, or 2d6rr1 to reroll them until none is left."
COMPOUNDING = "Write 3d6!! to add each further roll to the same die. Crosscut has no penetrating dice."
LEAST_AND_MOST = "Write max(d4-1, 1) for at least 1, or min(2d6, 9) for at most 9."
ROUNDING_UP = "Division rounds down. To round up, write ceil(d6/2)."

# What other rollers have and this one has not.
_NOT_OFFERED = {
    r"\bround ?\(": f"Crosscut has no round(). {ROUNDING_UP}",
    r"[0-9](?:min?|max?)[0-9]": f"{LEAST_AND_MOST} To limit each die, give its faces, as in 8d{{2,2,3,4,5,6}}.",
    r"(?<![a-z])d ?(?:\[|\{(?![-0-9, ]*[0-9] ?\}))": "Give a die's faces as whole numbers in { }, as in d{0,0,1,2}.",
    r"[@?]\{|[-+*/] ?@": "Crosscut cannot look up a character sheet or ask a question. Write the number itself.",
}
# German, Swedish, Polish, Czech and Russian.
_FOREIGN_DIE = re.compile(r"(?:^|(?<=[-+*/(]))( ?[0-9]* ?)([wtkкдКД])(?= ?[0-9])")


def not_offered(text: str) -> str | None:
    if found := _FOREIGN_DIE.search(text):
        mended = _FOREIGN_DIE.sub(r"\1d", text)
        return f"Dice are written with d, not “{found[2].upper()}”, as in {mended[:30].strip()}."
    return next((cause for form, cause in _NOT_OFFERED.items() if re.search(form, text)), None)


def loose_count(number: str, die: str) -> str:
    return (
        f"“{number} {die}” could mean several things. Write {number}{die} for that many dice, "
        f"{number}+{die} to add a die, or put dl straight after the dice to drop the lowest, as in 2d20dl1+5."
    )


def _comparison(dice: str, sign: str, target: str) -> str:
    if sign in ("<", ">"):
        counts = f"{dice}cs{sign}={target} to count dice that reach {target}, as Roll20 does, "
        counts += f"or {dice}cs{sign}{target} to count those that pass it"
    else:
        counts = f"{dice}cs{sign}{target} to count the dice that succeed"
    return f"Write {counts}. To compare the total with {target}, as Avrae does, write ({dice}){sign}{target}."


def _readings(dice: str, rest: str) -> str | None:
    """For forms that Roll20, Foundry and Avrae read in different ways."""
    if found := re.match(r"(>=|<=|>|<|=)=?\s*([0-9]+)", rest):
        if dice.endswith("!"):
            test = f"{found[1]}{found[2]}"
            meanings = (
                f"Write {dice} to explode on the top face, {dice}cs{test} to count successes, "
                f"or ({dice}){test} to compare the total."
            )
        else:
            meanings = _comparison(dice, found[1], found[2])
    elif re.match(r"r[ro](?![a-z])", rest):
        return f"Say which faces to reroll. {REROLLS}"
    elif found := re.match(r"r\s*([<>=]*\s*[0-9]+)", rest):
        meanings = (
            f"Write {dice}rr{found[1]} to reroll until the die shows something else, as Roll20 does, "
            f"or {dice}ro{found[1]} to reroll only once, as Foundry does."
        )
    elif found := re.match(r"x\s*([0-9]*)", rest):
        meanings = f"Write {dice}*{found[1] or 2} to multiply, or {dice}! to explode, as Foundry does."
    elif dice.endswith("!") and rest.startswith("p"):
        return COMPOUNDING
    elif dice.endswith("!") and (found := re.match(r"[0-9]+", rest)):
        meanings = f"Write {dice} to roll another die for each that shows its top face."
    elif found := re.match(r"d([0-9]+)", rest):
        meanings = f"Write {dice}dl{found[1]} to drop the lowest, or {dice}+d{found[1]} to add a die."
    else:
        return None
    return f"“{dice}{found[0]}” means different things in different dice rollers. {meanings}"


def ambiguous(text: str, at: int) -> str:
    """For a comparison straight after several dice."""
    read, rest = text[:at].rstrip(), text[at:].strip()
    dice = _LAST_DICE.search(read)
    if dice and dice[0].strip() == read and (readings := _readings(read, rest)):
        return readings
    return (
        "A comparison straight after several dice could be about each die or their total. "
        f"Write ({read[:60]}){rest[:30]} for the total, or count dice as in 5d10cs>=8."
    )


def no_dice(read: str) -> str:
    return f"There are no dice in “{read.strip()[:30]}”, and the rest is a label. {_EXAMPLES}"


def unreadable(text: str, at: int | None, label: str) -> str:
    """`at` is where reading stopped, or nothing if the text ran out."""
    if at is None and label and text.endswith(tuple("+-*/")):
        return f"“{text[-1]}” needs a number or dice after it, not “{label[:30]}”. Put # before a label."
    if at is None:
        unclosed = text.count("(") > text.count(")") or text.count("{") > text.count("}")
        return "A bracket is not closed." if unclosed else f"That stops short. {_EXAMPLES}"
    read, rest = text[:at].rstrip(), text[at:].strip()
    if (dice := _LAST_DICE.search(read)) and (readings := _readings(dice[0].strip(), rest.lower())):
        return readings
    if not read:
        advice = "Put the dice first, and any label after them." if _ANY_DICE.search(f"{rest} {label}") else _EXAMPLES
        return f"“{rest[:30]}” is not a roll. {advice}"
    if rest.startswith((",", ";")) and _ANY_DICE.search(rest):
        return "Make one roll at a time, or add the dice together with +."
    if re.match(r"[<>=]", rest):
        return "Compare two values at a time, as in d20+5>=15. Put # before a label."
    if re.match(r"(?:k[hl]?|d[hl]|cs|r[ro]|keep|drop)(?![a-z])|!", rest):
        return f"“{rest[:30]}” must come straight after its dice, as in 4d6kh3+2. Put # before a label."
    return f"Cannot read “{rest[:30]}” after “{read[-30:]}”. {_EXAMPLES} Put # before a label."
