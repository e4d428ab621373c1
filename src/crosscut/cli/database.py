"""The `--db` option, which every command that touches tables shares."""

import click
import platformdirs


def default_location() -> str:
    return str(platformdirs.user_data_path("crosscut", appauthor=False) / "crosscut.db")


db_option = click.option(
    "--db",
    envvar="CROSSCUT_DB",
    show_envvar=True,
    default=default_location,
    metavar="PATH_OR_URL",
    help="Where tables are kept. By default, an SQLite file in your data folder.",
)
