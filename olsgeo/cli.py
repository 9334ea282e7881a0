"""The `olsgeo` command. Each subcommand imports Manim only when it runs."""

import logging
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from olsgeo.commands import cache, figure, fit, frames, lecture, listing, preview, render
from olsgeo.commands.data_options import printable

app = typer.Typer(
    description="Least squares as geometry: videos and figures drawn from your own data.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command("list")(listing.list_all)
app.command()(fit.fit)
app.command()(frames.frames)
app.command()(render.render)
app.command()(figure.figure)
app.command()(preview.preview)
app.command()(lecture.lecture)
app.command()(cache.cache)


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
    # Otherwise Manim would have every library print its progress on standard output.
    logging.basicConfig(level=logging.WARNING)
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
