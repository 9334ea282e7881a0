"""Named columns of cells, not yet read as numbers or levels."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from geometry.design.limits import check_table
from geometry.errors import InputError

# Marks of byte order, line breaking and direction. Joiners stay: some scripts need them.
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    header: list[str]
    columns: Sequence[Any]
    rows: Sequence[Any]
    """What the user calls each row: its line in the file, or its label in the index."""
    delimiter: str = ""
    notices: tuple[str, ...] = ()

    @classmethod
    def of_frame(cls, given: Any) -> Self:
        """From a DataFrame, or the mapping of columns or list of rows that would make one."""
        try:
            frame = pd.DataFrame(given)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"That is not a table ({error}). Give a DataFrame, or a list for each column."
            ) from None
        check_table("The table", len(frame), 0)
        header = [tidy(name) for name in frame.columns]
        return cls("the table", header, [cells for _, cells in frame.items()], frame.index)

    @property
    def names(self) -> list[str]:
        """Without the nameless columns, such as the row numbers that R and pandas write."""
        return [name for name in self.header if name]

    def __getitem__(self, name: str) -> Any:
        return self.columns[self.header.index(name)]

    def find(self, typed: str) -> str:
        """The column's name as the table spells it."""
        exact = [name for name in self.names if name == tidy(typed)]
        found = exact or [name for name in self.names if folded(name) == folded(typed)]
        if not found:
            raise InputError.unknown(f"column in {self.name}", typed, self.names)
        if len(found) > 1:
            raise InputError(
                f"{len(found)} columns of {self.name} are named {typed!r}; rename all but one."
            )
        return found[0]

    def place(self, position: int) -> str:
        return f"row {self.rows[position]}"


def tidy(cell: object) -> str:
    """The text as it looks, whatever spacing and accent encoding it was saved with."""
    text = " ".join(str(cell).split())
    if not text.isprintable():
        text = CONTROL.sub("\ufffd", INVISIBLE.sub("", text)).strip()
    return unicodedata.normalize("NFC", text)


def folded(name: object) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold()
