"""Finding the table in a CSV, TSV or xlsx file."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from geometry.design.limits import MOST_BYTES, check_table
from geometry.design.numerals import number
from geometry.design.table import Table, folded, tidy
from geometry.errors import InputError

Row = tuple[int, Sequence[Any]]
"""A row's number in the file, and its cells up to the last that is filled."""

# On a tie the earlier wins: commas and spaces also occur inside cells.
DELIMITERS = "\t;,| "
SAMPLE_ROWS = 200
SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum|summe|gesamt|mean|average", re.IGNORECASE)


def read(path: Path, wanted: set[str]) -> Table:
    """`wanted` holds the formula's folded names, which tell the header from a title above it."""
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
    text = decoded if content and decoded else ""
    if "\0" in text:
        raise InputError(f"{name} is neither text nor xlsx. Save it as CSV (UTF-8) or xlsx.")
    start = text[:1_000_000]
    delimiter = max(DELIMITERS, key=lambda each: _regularity(start, each, wanted))
    table = _table(name, _text_rows(name, text, delimiter), wanted)
    return replace(table, delimiter=delimiter)


def _regularity(text: str, delimiter: str, wanted: set[str]) -> tuple[int, int]:
    """How well the delimiter brings out the wanted names, then how many rows it splits alike."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += islice(filter(None, _split(text, delimiter, strict=False)), SAMPLE_ROWS)
    widths = Counter(map(len, rows))
    width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    named = max((_mentions(row, wanted) for row in rows), default=0)
    # Spaces are in most titles and many cells, so only the names can vouch for them.
    if delimiter == " " and wanted:
        return (named if width > 1 and count == len(rows) else 0), 0
    return named, count if width > 1 else 0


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
        sample = [cells for _, cells in islice(_filled(rows(sheet)), SAMPLE_ROWS)]
        named = max((_mentions(cells, wanted) for cells in sample), default=0)
        return named, sheet.sheet_state == "visible", any(map(_has_number, sample))

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheet = max(book.worksheets, key=promise)
            table = _table(name, rows(sheet), wanted)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, XML or openpyxl itself.
        raise InputError(f"Cannot open {name} as xlsx ({error}). Save it as CSV or xlsx.") from None
    if len(book.worksheets) == 1:
        return table
    notice = f"{name} has {len(book.worksheets)} sheets; read {sheet.title!r}."
    return replace(table, notices=(notice, *table.notices))


def _table(name: str, every_row: Iterable[Row], wanted: set[str]) -> Table:
    rows = _filled(every_row)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{name} is empty. Give a row of names, then a row per observation.")
    start = _header_position([cells for _, cells in sample], wanted)
    header_line, names = sample[start]
    header = [tidy(cell) for cell in names]
    if not _mentions(header, wanted) and all(_has_number([cell]) for cell in header if cell):
        raise InputError(f"{name} starts with numbers. Add a first row that names the columns.")
    lines, body, width = [], [], len(header)
    for line, cells in chain(sample[start + 1 :], rows):
        if len(cells) > width:
            raise InputError(
                f"Row {line} of {name} has {len(cells)} cells, but the header in row {header_line} "
                f"names {width}. Name every column, and quote any cell that holds the delimiter."
            )
        lines.append(line)
        body.append(cells)
        check_table(name, len(body), len(body) * width)
    if not body:
        raise InputError(f"{name} has no rows under its header. Add a row per observation.")
    columns = [column[1:] for column in zip_longest(header, *body, fillvalue="")]
    _refuse_summary_row(name, lines[-1], columns)
    skipped = f"The header of {name} is row {header_line}; what is above it was ignored."
    return Table(name, header, columns, lines, notices=(skipped,) if start else ())


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        end = len(cells)
        while end and not str(cells[end - 1]).strip():
            end -= 1
        if end:
            yield line, cells if end == len(cells) else cells[:end]


def _header_position(rows: list[Sequence[Any]], wanted: set[str]) -> int:
    """The first row with the most wanted names, or else the first as full as the table."""
    counts = [sum(bool(tidy(cell)) for cell in cells) for cells in rows]
    usual = max(counts, key=lambda count: (counts.count(count), count))

    def merit(position: int) -> tuple[int, bool]:
        cells = rows[position]
        # A column of row labels often has no name.
        unnamed = counts[position] > 1 and not tidy(cells[0])
        return _mentions(cells, wanted), counts[position] + unnamed >= usual

    return max(range(len(rows)), key=merit)


def _mentions(cells: Sequence[Any], wanted: set[str]) -> int:
    return len(wanted.intersection(map(folded, cells)))


def _has_number(cells: Sequence[Any]) -> bool:
    return any(number(tidy(cell), mark) is not None for cell in cells for mark in ".,")


def _refuse_summary_row(name: str, line: int, columns: list[tuple[Any, ...]]) -> None:
    for column in columns:
        if SUMMARY.fullmatch(tidy(column[-1])) and column.count(column[-1]) == 1:
            raise InputError(
                f"Row {line} of {name} is labelled {tidy(column[-1])!r}, so it seems to sum up the "
                "others. Delete it, or relabel it if it is an observation."
            )
