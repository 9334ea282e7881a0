"""Reading a CSV, TSV or xlsx file."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from geometry.design.grid import SAMPLE_ROWS, Row, filled, is_number, mentions, table_in
from geometry.design.limits import MOST_BYTES
from geometry.design.table import Table
from geometry.errors import InputError

# On a tie the earlier wins: commas also occur inside cells.
DELIMITERS = "\t;,|"
# Spaces after a closing quote or at the end of a line, which the csv module takes for content.
PADDING = re.compile(r'(?<=") +(?=[\t;,|])| (?<!  ) *+(?=[\r\n])')


def read(path: Path, wanted: set[str]) -> Table:
    """`wanted` holds the formula's folded names, which help to find the table."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{path.name} is over {MOST_BYTES // 10**6} MB; use a sample of its rows.")
    reader = _from_workbook if content.startswith(b"PK\x03\x04") else _from_text
    return reader(path.name, content, wanted)


def _from_text(name: str, content: bytes, wanted: set[str]) -> Table:
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    text = PADDING.sub("", decoded) if content and decoded else ""
    if "\0" in text:
        raise InputError(f"{name} is neither text nor xlsx. Save it as CSV (UTF-8) or xlsx.")
    delimiter = _delimiter(text[:1_000_000], wanted)
    return table_in(name, _text_rows(name, text, delimiter), wanted, delimiter)


def _delimiter(text: str, wanted: set[str]) -> str:
    """The one that brings out the wanted names, or else splits the most rows alike."""
    named, regular = {}, {}
    for delimiter in DELIMITERS + " ":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(filter(None, _split(text, delimiter, strict=False)), SAMPLE_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular[delimiter] = max(widths.values(), default=0) / max(len(rows), 1)
        named[delimiter] = mentions(rows, wanted)
    # Titles and names are full of spaces, so a space is the last resort.
    has_spaces_only = max(regular[each] for each in DELIMITERS) < 0.5 < regular[" "]
    candidates = DELIMITERS + " " * has_spaces_only
    return max(candidates, key=lambda each: (named[each], regular[each]))


def _split(text: str, delimiter: str, *, strict: bool) -> Any:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _text_rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    reader, line = _split(text, delimiter, strict=True), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"Cannot split row {line} of {name} into cells ({error}). Check its quotation marks."
        ) from None


def _from_workbook(name: str, content: bytes, wanted: set[str]) -> Table:
    import openpyxl

    def rows(sheet: Any) -> Iterator[Row]:
        # Some programs record a sheet's size wrongly, and rows past it would be lost.
        sheet.reset_dimensions()
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, ["" if cell is None else cell for cell in cells]

    def promise(sheet: Any) -> tuple[int, bool, bool]:
        sample = [cells for _, cells in islice(filled(rows(sheet)), SAMPLE_ROWS)]
        has_numbers = any(is_number(cell) for cells in sample for cell in cells)
        return mentions(sample, wanted), sheet.sheet_state == "visible", has_numbers

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheet = max(book.worksheets, key=promise)
            table = table_in(name, rows(sheet), wanted)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, XML or openpyxl itself.
        raise InputError(f"Cannot open {name} as xlsx ({error}). Save it as CSV or xlsx.") from None
    if len(book.worksheets) == 1:
        return table
    notice = f"{name} has {len(book.worksheets)} sheets; read {sheet.title!r}."
    return replace(table, notices=(notice, *table.notices))
