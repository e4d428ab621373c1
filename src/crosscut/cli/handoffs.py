"""`crosscut handoffs`."""

from dataclasses import asdict

import click

from crosscut.cli.printing import json_option, pairs, print_json, print_rows
from crosscut.lab import handoffs as lab
from crosscut.lab import simulation

_PACES = {"live": "An ordinary table", "by_post": "By post", "with_orders": "By post, with the suggested orders"}


@click.command(epilog="Example: crosscut handoffs far-apart --seats 4 --seed 1")
@click.argument("game")
@click.argument("settings", nargs=-1, metavar="[key=value...]")
@click.option("--seats", type=int, metavar="N", help="How many seats, with any GM. By default, the ready start's.")
@click.option("--games", type=int, default=100, metavar="N", help="How many games at each pace. By default, 100.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same figures. By default, a new one.")
@click.option("--pack", type=click.Path(exists=True, dir_okay=False), help="A content pack to play with.")
@json_option
def handoffs(
    game: str,
    settings: tuple[str, ...],
    seats: int | None,
    games: int,
    seed: int | None,
    pack: str | None,
    as_json: bool,
) -> None:
    """Count the rounds of hand-offs in a game played by post.

    In a round, everyone who is waited for visits once, and none sees what another did. Keys are as for simulate.
    """
    plan = lab.ready_start(game, pairs(settings), seats, simulation.read_pack(game, pack))
    count, seed = simulation.GAMES_PLAYED.check(games) or 1, simulation.chosen_seed(seed)
    found = {pace: lab.hand_offs(plan, pace, count, seed) for pace in lab.PACES}
    if as_json:
        run = {"game": plan.game, "seats": plan.seats, "games": count, "seed": seed, "settings": plan.settings}
        print_json(run | {"paces": {pace: asdict(each) for pace, each in found.items()}})
        return
    click.echo(f"{plan.game}: {plan.seats} seats, {count:,} game{'s' * (count > 1)} at each pace, seed {seed}\n")
    rows = [["", "Rounds", "95% interval", "Moves", "Unasked"]]
    for pace, each in found.items():
        rounds = each.rounds
        figures = (f"{rounds.mean:.1f}", f"{rounds.low:.1f} to {rounds.high:.1f}") if rounds else ("–", "")
        rows.append([_PACES[pace], *figures, f"{each.moves:.1f}", f"{each.unasked:.1f}"])
    print_rows(rows, "<>>>>")
    if unfinished := sum(each.unfinished for each in found.values()):
        click.echo(f"\nUnfinished, and left out: {unfinished:,}.")
