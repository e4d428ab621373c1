"""What to tell someone whose dice could not be read."""

import re

_EXAMPLES = "Try something like 2d6+1, 4d6kh3 or d20 adv."
_ANY_DICE = re.compile(r"\b[0-9]*d[0-9]")
_LAST_DICE = re.compile(r"[0-9]*\s*d\s*(?:[0-9]+|%|f)[a-z0-9!]*\s*$", re.IGNORECASE)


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
    elif found := re.match(r"r[ro]?\s*[<>=]*\s*[0-9]+", rest):
        meanings = (
            "It rerolls until the die shows something else in Roll20, and only once in Foundry. "
            f"Crosscut has neither: roll {dice}, then roll again any dice that need it."
        )
    elif found := re.match(r"x\s*([0-9]*)", rest):
        meanings = f"Write {dice}*{found[1] or 2} to multiply, or {dice}! to explode, as Foundry does."
    elif dice.endswith("!") and (found := re.match(r"[0-9]+|[!p]", rest)):
        meanings = f"Write {dice} to roll another die for each that shows its top face."
    elif found := re.match(r"d([0-9]+)", rest):
        meanings = f"Write {dice}dl{found[1]} to drop the lowest, or {dice}+d{found[1]} to add a die."
    else:
        return None
    return f"“{dice}{found[0]}” means different things in different dice rollers. {meanings}"


def no_dice(read: str) -> str:
    return f"There are no dice in “{read.strip()[:30]}”, and the rest is a label. {_EXAMPLES}"


def unreadable(text: str, at: int | None) -> str:
    """`at` is where reading stopped, or nothing if the text ran out."""
    if at is None:
        return "A bracket is not closed." if text.count("(") > text.count(")") else f"That stops short. {_EXAMPLES}"
    read, rest = text[:at].rstrip(), text[at:].strip()
    if (dice := _LAST_DICE.search(read)) and (readings := _readings(dice[0].strip(), rest.lower())):
        return readings
    if not read:
        advice = "Put the dice first, and any label after them." if _ANY_DICE.search(rest) else _EXAMPLES
        return f"“{rest[:30]}” is not a roll. {advice}"
    if rest.startswith((",", ";")) and _ANY_DICE.search(rest):
        return "Make one roll at a time, or add the dice together with +."
    return f"Cannot read “{rest[:30]}” after “{read[-30:]}”. {_EXAMPLES} Put # before a label."
