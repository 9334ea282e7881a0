"""The `olsgeo` command. Each subcommand imports Manim only when it runs."""

import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from olsgeo import commands, report
from olsgeo.data_options import printable

app = typer.Typer(
    help="Least squares as geometry: lecture videos drawn from your own data.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command("list")(commands.list_all)
app.command()(report.fit)
app.command()(commands.frames)
app.command()(commands.render)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"olsgeo {version('ols-geometry')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Being told to stop cleans up just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except ValueError as error:
        from geometry import InputError

        if not isinstance(error, InputError):
            raise
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
