"""Reading a column of cells as numbers or as levels, and finding its gaps."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from geometry.arrays import Array
from geometry.design.numerals import number
from geometry.design.table import Table, tidy
from geometry.errors import InputError

type Values = Array | pd.Categorical
Kind = Literal["numbers", "text", "either", "category"]
"""What is expected of a column. "either" refuses numbers mixed with text; "category" allows it."""
Cell = str | float

NUMBER_GAPS = {"na", "n/a", "nan", "null", "#n/a", "<na>", "?", "."}
# Letter case counts here: Na is sodium and Nan is a name.
GAP_OR_LEVEL = {"NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A", "<NA>"}
TRUTH = {"true": 1.0, "false": 0.0}
AMOUNT_OR_DATE = re.compile(
    r"[-−(]?([$€£¥₹] ?[-−]?[\d.,' ]+|[\d.,' ]+[%$€£¥₹])\)?"
    r"|(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|-?\d+ days \S*:).*"
    r"|\w{3,9}\.? \d\d?, \d{4}"
)
MEASUREMENT = re.compile(r"[-−+<>~(]?\d.*")
# From here up, different whole numbers can be the same float.
INEXACT = 2.0**53
SAMPLE_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Reader:
    table: Table
    missing: tuple[str, ...] | None = None
    decimal: str | None = None
    """The decimal mark, "." or ",", if the user gave one."""

    def read(self, name: str, kind: Kind) -> Values:
        """Floats with NaN for a gap, or a Categorical of texts."""
        column = self.table[name]
        dtype = getattr(column, "dtype", None)
        if getattr(dtype, "kind", "O") in "biuf" and kind != "text":
            return self._checked(name, column.to_numpy(dtype=float, na_value=np.nan))
        is_category = isinstance(dtype, pd.CategoricalDtype)
        codes, cells = _distinct(column)
        if kind != "text" and not (is_category and kind != "numbers"):
            values = self._numbers(name, kind, codes, cells)
            if values is not None:
                return self._checked(name, values[codes])
        return self._levels(name, codes, cells, keep_order=is_category)

    def _numbers(self, name: str, kind: Kind, codes: Any, cells: list[Cell]) -> Array | None:
        """One for each distinct cell, or None if this is a column of text."""
        filled = [j for j, cell in enumerate(cells) if not self._is_number_gap(cell)]
        readings = self._readings([cells[j] for j in filled])
        mark = min(readings, key=lambda each: readings[each].count(None))
        strays = [j for j, value in zip(filled, readings[mark], strict=True) if value is None]
        if strays:
            if kind == "category" or (kind == "either" and _is_text(cells, filled, strays, codes)):
                return None
            raise self._stray_error(name, str(cells[strays[0]]), self._place(codes, strays[0]))
        rivals = [each for each in readings.values() if None not in each]
        if rivals[0] != rivals[-1]:
            first = next(j for j, a, b in zip(filled, *rivals, strict=True) if a != b)
            mark = self._settled_mark(name, str(cells[first]), self._place(codes, first))
        values = np.full(len(cells), np.nan)
        values[filled] = readings[mark]
        return None if kind == "category" and (np.abs(values) >= INEXACT).any() else values

    def _readings(self, cells: list[Cell]) -> dict[str, list[float | None]]:
        """The cells as numbers, under each decimal mark that could apply."""
        return {mark: [_number(cell, mark) for cell in cells] for mark in self._marks(cells)}

    def _marks(self, cells: list[Cell]) -> str:
        if self.decimal:
            return self.decimal
        texts = [cell for cell in cells if isinstance(cell, str)]
        has_comma = any("," in text for text in texts)
        has_point = any("." in text for text in texts)
        could_be_grouped = has_point and all(number(text, ",") is not None for text in texts)
        return ".," if has_comma or could_be_grouped else "."

    def _settled_mark(self, name: str, text: str, place: str) -> str:
        """For a column such as 1,234 that reads both ways, go by the rest of the table."""
        # Semicolons come from the countries where 1.234 is a thousand.
        is_ordinary = "." in text and self.table.delimiter != ";"
        if is_ordinary and (self.table.delimiter == "," or "," not in self._marks_in_use):
            return "."
        if len(self._marks_in_use) == 1:
            return next(iter(self._marks_in_use))
        raise InputError(
            f"In column {name!r}, {text!r} ({place}) could be {number(text, '.'):.15g} or "
            f"{number(text, ','):.15g}. Say which with --decimal point or --decimal comma."
        )

    @cached_property
    def _marks_in_use(self) -> set[str]:
        """The marks of the columns that read only one way."""
        marks = set()
        for column in self.table.columns:
            cells = map(_cell, islice(column, SAMPLE_ROWS))
            texts = [c for c in cells if isinstance(c, str) and not self._is_number_gap(c)]
            fitting = [m for m in ".," if all(number(text, m) is not None for text in texts)]
            if len(fitting) == 1:
                marks.add(fitting[0])
        return marks

    def _is_number_gap(self, cell: Cell) -> bool:
        if isinstance(cell, float):
            return False
        return not cell or (
            cell.lower() in NUMBER_GAPS if self.missing is None else cell in self.missing
        )

    def _checked(self, name: str, values: Array) -> Array:
        # A code such as -999 is a gap however many decimals it was saved with.
        codes = [number(text, self.decimal or ".") for text in self.missing or ()]
        values = np.where(np.isin(values, [c for c in codes if c is not None]), np.nan, values)
        if np.isinf(values).any():
            place = self.table.place(int(np.isinf(values).argmax()))
            raise InputError(f"Column {name!r} is infinite in {place}. Mend or delete that row.")
        return values

    def _levels(self, name: str, codes: Any, cells: list[Cell], *, keep_order: bool) -> Values:
        texts = [level_name(cell) for cell in cells]
        for j, text in enumerate(texts):
            if self.missing is None and text in GAP_OR_LEVEL and not keep_order:
                raise InputError(
                    f"In column {name!r}, {text!r} ({self._place(codes, j)}) could be a gap or a "
                    f'level. Give --missing "{text}" to leave such rows out, or --missing "" to '
                    "keep it as a level."
                )
        gaps = {"", *(self.missing or ())}
        levels = [text for text in dict.fromkeys(texts) if text not in gaps]
        index = pd.Index(levels if keep_order else sorted(levels), dtype=object)
        return pd.Categorical.from_codes(index.get_indexer(texts)[codes], index)

    def _stray_error(self, name: str, text: str, place: str) -> InputError:
        return InputError(
            f"Column {name!r} should hold numbers, but {place} has {text!r}. Write it as a plain "
            f'number, give --missing "{text}" if it marks a gap, or put the column in C() if it is '
            "a category."
        )

    def _place(self, codes: Any, code: int) -> str:
        return self.table.place(int((codes == code).argmax()))


def level_name(value: Cell) -> str:
    return value if isinstance(value, str) else repr(float(value) + 0.0).removesuffix(".0")


def _distinct(column: Any) -> tuple[Any, list[Cell]]:
    """The distinct cells, and for each row the position of its own. Code −1 is the last: a gap."""
    if isinstance(getattr(column, "dtype", None), pd.CategoricalDtype):
        codes, cells = column.cat.codes.to_numpy(), column.cat.categories
    else:
        try:
            codes, cells = pd.factorize(pd.Series(column, dtype=object))
        except TypeError:  # Cells such as lists cannot be hashed.
            codes, cells = pd.factorize(pd.Series(column).map(str))
    return codes, [*map(_cell, cells.tolist()), ""]


def _cell(value: object) -> Cell:
    if not isinstance(value, str) and isinstance(value, Real | Decimal | np.bool_):
        return float(value)
    return tidy(value)


def _number(cell: Cell, mark: str) -> float | None:
    if isinstance(cell, float):
        return cell
    value = number(cell, mark)
    return TRUTH.get(cell.lower()) if value is None else value


def _is_text(cells: list[Cell], filled: list[int], strays: list[int], codes: Any) -> bool:
    """Whether the cells that are not numbers are levels, rather than flaws among numbers."""
    texts = [str(cells[j]) for j in strays]
    amounts = sum(bool(AMOUNT_OR_DATE.fullmatch(text)) for text in texts)
    measurements = sum(bool(MEASUREMENT.fullmatch(text)) for text in texts)
    rows = np.isin(codes, filled).sum()
    # Levels such as 1st or 18-24 repeat; measurements such as 12 kg seldom do.
    words = len(texts) - max(amounts, measurements if 2 * len(filled) > rows else 0)
    return bool(2 * words > len(filled) and 2 * np.isin(codes, strays).sum() > rows)
