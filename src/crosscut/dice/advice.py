"""What to tell someone whose dice could not be read."""

import re

_EXAMPLES = "Try something like 2d6+1, 4d6kh3 or d20 adv."
_ANY_DICE = re.compile(r"\b[0-9]*d[0-9]")
_LAST_DICE = re.compile(r"[0-9]*\s*d\s*(?:[0-9]+|%|f)[a-z0-9!]*\s*$", re.IGNORECASE)

REROLLS = "Crosscut has no rerolls: make the roll, then roll again any dice that need it."
COMPOUNDING = "Crosscut has no compounding or penetrating dice. One ! rolls another die for each top face."
LEAST_AND_MOST = "Crosscut has no min or max. For the higher or lower of like dice, write 2d20kh1 or 2d20kl1."
ROUNDING_UP = "Division always rounds down. To round a half up, add 1 first, as in (d6+1)/2."

# What other rollers have and this one has not.
_NOT_OFFERED = {
    r"\bfloor ?\(": "Crosscut has no floor(). Division rounds down already, so leave it out, as in 1d6/2.",
    r"\b(?:ceil|round) ?\(": f"Crosscut has no ceil() or round(). {ROUNDING_UP}",
    r"\babs ?\(": "Crosscut has no abs(). Roll what is in the brackets, and ignore a minus sign.",
    r"\b(?:min|max) ?\(|[0-9](?:min?|max?)[0-9]": LEAST_AND_MOST,
    r"(?<![a-z])d ?[{\[]": "Crosscut has no dice with custom faces. Roll a numbered die, and look its face up.",
    r"\{.*d ?[0-9%f]": "Crosscut has no groups in { }. Keep or drop among like dice, as in 2d8kh1, or add with +.",
    r"\) ?d ?[0-9%f]|(?<![a-z])d ?\(": "The number of dice and of sides cannot be worked out. Give each, as in 3d6.",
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
    return f"Write {counts}. To compare the total with {target}, as Avrae does, roll {dice} alone."


def _readings(dice: str, rest: str) -> str | None:
    """For forms that Roll20, Foundry and Avrae read in different ways."""
    if found := re.match(r"(>=|<=|>|<|=)=?\s*([0-9]+)", rest):
        if dice.endswith("!"):
            meanings = f"Write {dice} to explode on the top face, or {dice}cs{found[1]}{found[2]} to count successes."
        else:
            meanings = _comparison(dice, found[1], found[2])
    elif found := re.match(r"r[ro]\s*[<>=]*\s*[0-9]+", rest):
        return f"Cannot roll “{dice}{found[0]}”. {REROLLS}"
    elif found := re.match(r"r\s*[<>=]*\s*[0-9]+", rest):
        meanings = (
            "It rerolls until the die shows something else in Roll20, and only once in Foundry. "
            f"Crosscut has neither: roll {dice}, then roll again any dice that need it."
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


def no_dice(read: str) -> str:
    return f"There are no dice in “{read.strip()[:30]}”, and the rest is a label. {_EXAMPLES}"


def unreadable(text: str, at: int | None, label: str) -> str:
    """`at` is where reading stopped, or nothing if the text ran out."""
    if at is None and label and text.endswith(tuple("+-*/")):
        return f"“{text[-1]}” needs a number or dice after it, not “{label[:30]}”. Put # before a label."
    if at is None:
        return "A bracket is not closed." if text.count("(") > text.count(")") else f"That stops short. {_EXAMPLES}"
    read, rest = text[:at].rstrip(), text[at:].strip()
    if (dice := _LAST_DICE.search(read)) and (readings := _readings(dice[0].strip(), rest.lower())):
        return readings
    if not read:
        advice = "Put the dice first, and any label after them." if _ANY_DICE.search(f"{rest} {label}") else _EXAMPLES
        return f"“{rest[:30]}” is not a roll. {advice}"
    if rest.startswith((",", ";")) and _ANY_DICE.search(rest):
        return "Make one roll at a time, or add the dice together with +."
    if re.match(r"[<>=]", rest):
        return f"Crosscut does not compare a total with a target. Roll {read[-30:]} alone, or put # before the target."
    if re.match(r"(?:k[hl]?|d[hl]|cs|keep|drop)(?![a-z])|!", rest):
        return f"“{rest[:30]}” must come straight after its dice, as in 4d6kh3+2. Put # before a label."
    return f"Cannot read “{rest[:30]}” after “{read[-30:]}”. {_EXAMPLES} Put # before a label."
