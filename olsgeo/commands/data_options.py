"""The options that choose the data, shared by every command."""

import sys
import unicodedata
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from geometry import Data

PANEL = "Data"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


DataOption = Annotated[
    str | None,
    typer.Option(
        "--data",
        metavar="NAME_OR_FILE",
        help="A CSV, TSV or xlsx file, or a bundled table from `olsgeo list`.",
        rich_help_panel=PANEL,
    ),
]
FormulaOption = Annotated[
    str | None,
    typer.Option(
        "--formula",
        metavar="TEXT",
        help='The model as R or statsmodels writes it, such as "mpg ~ weight + origin".',
        rich_help_panel=PANEL,
    ),
]
FocusOption = Annotated[
    str | None,
    typer.Option("--focus", metavar="TERM", help="The term to feature.", rich_help_panel=PANEL),
]
MissingOption = Annotated[
    list[str] | None,
    typer.Option(
        "--missing",
        metavar="TEXT",
        help="A text that marks a gap; repeat for several. "
        "Then only these and empty cells are gaps.",
        rich_help_panel=PANEL,
    ),
]
DecimalOption = Annotated[
    DecimalMark | None,
    typer.Option(
        "--decimal",
        help="The decimal mark, for a file in which 1,234 could be read either way.",
        rich_help_panel=PANEL,
    ),
]


def chosen_data(
    data: str | None,
    formula: str | None,
    focus: str | None,
    missing: list[str] | None,
    decimal: DecimalMark | None,
    *,
    default: "str | Data",
) -> "Data":
    """Load what the options name, and tell the user what was assumed or left out."""
    # Imported here so that --help does not wait for scipy.
    from geometry.design import load

    source = default if data is None else data
    chosen = load(source, formula, focus=focus, missing=missing, decimal=decimal)
    for notice in getattr(chosen, "notices", ()):
        print(printable(notice), file=sys.stderr)
    return chosen


def printable(text: str) -> str:
    """One line, with whatever would act on a terminal, or cannot be encoded, spelled out."""
    inert = "".join(ascii(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
    encoding = sys.stdout.encoding or "utf-8"
    return inert.encode(encoding, "backslashreplace").decode(encoding)
