"""The options that choose the data, shared by every command."""

import sys
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

import typer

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


def tell(notices: Iterable[str]) -> None:
    """What was assumed, chosen or left out."""
    for notice in notices:
        print(printable(notice), file=sys.stderr)


def printable(text: str) -> str:
    """One line, with whatever would act on a terminal, or cannot be encoded, spelled out."""
    inert = "".join(ascii(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
    encoding = sys.stdout.encoding or "utf-8"
    return inert.encode(encoding, "backslashreplace").decode(encoding)
