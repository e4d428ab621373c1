"""The command line. Each command is imported only when it is run, so that small ones start fast."""

import io
import sys
from importlib import import_module

import click

from crosscut import __version__
from crosscut.errors import Problem

# Each command, and the module that defines it under the same name.
_COMMANDS = {
    "serve": "serve",
    "roll": "roll",
    "odds": "odds",
    "simulate": "simulate",
    "handoffs": "handoffs",
    "solve": "solve",
    "report": "report",
    "verify": "verify",
    **dict.fromkeys(("pack", "check"), "packs"),
    **dict.fromkeys(("tables", "export", "import", "chronicle", "backup"), "stored_tables"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        commands = vars(import_module(f"{__name__}.{_COMMANDS[cmd_name]}")).values()
        return next(each for each in commands if isinstance(each, click.Command) and each.name == cmd_name)


@click.group(cls=_Commands, epilog="Example: crosscut serve --lan", invoke_without_command=True)
@click.version_option(__version__, prog_name="crosscut")
@click.pass_context
def crosscut(context: click.Context) -> None:
    """A rules-aware table for story games."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        crosscut.main(prog_name="crosscut", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except (Problem, OSError) as problem:
        _fail(str(problem), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, code: int) -> None:
    click.echo(f"crosscut: {' '.join(message.split())}", err=True)
    sys.exit(code)
