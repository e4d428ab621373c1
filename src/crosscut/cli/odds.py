"""`crosscut odds`."""

import click

from crosscut.cli.printing import dice_words, json_option, pairs, print_json, print_rows
from crosscut.dice.outcomes import Odds
from crosscut.lab import exact
from crosscut.lab.histogram import bars, percentage

_WIDEST_BAR = 30


@click.command(
    epilog="Examples: crosscut odds 4d6kh3; crosscut odds far-apart.challenge player=3 gm=4",
    context_settings={"ignore_unknown_options": True},
)
@click.argument("words", nargs=-1, metavar="[EXPR | GAME.QUESTION key=value...]")
@json_option
def odds(words: tuple[str, ...], as_json: bool) -> None:
    """Exact odds for dice, or for a game's question. With no argument, lists the questions."""
    if not words:
        _list_questions(as_json)
        return
    found = exact.odds(words[0], **pairs(words[1:])) if exact.is_question(words[0]) else exact.odds(dice_words(words))
    if not as_json:
        _draw(found)
        return
    outcomes = {str(name): f"{chance.numerator}/{chance.denominator}" for name, chance in found.outcomes.items()}
    extras = {"mean": None if found.mean is None else float(found.mean), "depth": found.depth}
    known = {key: value for key, value in extras.items() if value is not None}
    print_json({"question": found.question, "reading": found.reading, "outcomes": outcomes, **known})


def _draw(found: Odds) -> None:
    click.echo(f"{found.question}\n{found.reading}\n")
    drawn = bars(found)
    tallest = max(bar.chance for bar in drawn)
    rows = [
        [
            bar.label,
            percentage(bar.chance),
            "" if bar.at_least is None else percentage(bar.at_least),
            bar.fraction,
            "█" * round(_WIDEST_BAR * bar.chance / tallest),
        ]
        for bar in drawn
    ]
    heading = [] if found.mean is None else [["Total", "Chance", "At least", "", ""]]
    print_rows(heading + rows, ">>>><")
    if found.mean is not None:
        click.echo(f"\nMean {float(found.mean):,.2f}")


def _list_questions(as_json: bool) -> None:
    from crosscut.lab.questions import every_question
    from crosscut.lab.settings import written

    questions = {
        name: {"asks": question.asks, "settings": {field.name: field.default() for field in question.fields}}
        for name, question in every_question().items()
    }
    if as_json:
        print_json({"questions": questions})
        return
    for name, question in every_question().items():
        usual = " ".join(f"{field.name}={written(field.default())}" for field in question.fields)
        click.echo(f"{name} {usual}\n    {question.asks}")
    click.echo("\nOr give any dice, such as: crosscut odds 4d6kh3")
