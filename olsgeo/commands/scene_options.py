"""The options of the commands that draw scenes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from olsgeo.choices import Quality
from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
    tell,
)
from scenes import CORE

if TYPE_CHECKING:
    from geometry import Data

SCENE_HELP = "A name from `olsgeo list`, or FILE.py:Class for your own."
ScenesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="SCENE", help=f"{SCENE_HELP} Default: {', '.join(CORE)}."),
]
StepOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only this step.")]
ThemeOption = Annotated[
    str | None, typer.Option(metavar="NAME_OR_FILE", help="dark, light, print or a TOML file.")
]
QualityOption = Annotated[
    Quality, typer.Option(help="480p15, 720p30, 1080p60 or 2160p60.", case_sensitive=False)
]
JobsOption = Annotated[
    int | None, typer.Option(min=1, help="Processes to use. Default: one for each core.")
]
NoCacheOption = Annotated[
    bool, typer.Option("--no-cache", help="Draw every step afresh, and store nothing.")
]
TrustOption = Annotated[
    bool, typer.Option("--trust", help="Run the .py scenes that a lecture file names.")
]
OutOption = Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")]


def data_for(
    scenes: list[str],
    data: DataOption,
    formula: FormulaOption,
    focus: FocusOption,
    missing: MissingOption,
    decimal: DecimalOption,
) -> list[Data]:
    """For each scene: the user's data, read once, or else the scene's own."""
    from olsgeo.catalogue import find_scene

    classes = [find_scene(name) for name in scenes]
    readers = classes if data is None else classes[:1]
    tables = [
        each.table(data, formula, focus, missing=missing, decimal=decimal) for each in readers
    ]
    tell(notice for table in tables for notice in table.notices)
    return tables if data is None else tables * len(classes)
