"""Finding the table in a grid of cells: past a title, around blank rows, short of a total."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from geometry.design.limits import check_table
from geometry.design.numerals import number
from geometry.design.table import Table, folded, tidy
from geometry.errors import InputError, listed

Cells = Sequence[Any]
Row = tuple[int, Cells]
"""A row's number in the file, and its cells."""

SAMPLE_ROWS = 200
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


def table_in(name: str, grid: Iterable[Row], wanted: set[str], delimiter: str = "") -> Table:
    """`wanted` holds the formula's folded names, which tell the header from a title above it."""
    rows = filled(grid)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{name} is empty. Give a row of names, then a row per observation.")
    start = _header_position([cells for _, cells in sample], wanted)
    header_line, header = sample[start][0], [tidy(cell) for cell in sample[start][1]]
    if not mentions([header], wanted) and all(is_number(cell) for cell in header if cell):
        raise InputError(
            f"{name} starts with numbers. Add a first row that names the columns, or if these are "
            "the names, put them in backticks in a formula."
        )
    lines, body, width = [], [], len(header)
    for line, cells in chain(sample[start + 1 :], rows):
        # In text, an extra cell means that the others may have shifted. In a sheet it is a note.
        if delimiter and _count(cells[width:]):
            raise InputError(
                f"Row {line} of {name} has {len(cells)} cells, but the header in row {header_line} "
                f"has {width}. Name every column, and quote any cell that holds {delimiter!r}."
            )
        lines.append(line)
        body.append(cells if len(cells) <= width else cells[:width])
        check_table(name, len(body), len(body) * width)
    if not body:
        raise InputError(f"{name} has no rows under its header. Add a row per observation.")
    columns = [column[1:] for column in zip_longest(header, *body, fillvalue="")]
    # A footnote may follow the total.
    last = next((j for j in reversed(range(len(body))) if _count(body[j]) > 1), -1)
    _refuse_summary(f"Row {lines[last]} of {name}", columns, last)
    notices = []
    if start:
        notices.append(f"The header of {name} is row {header_line}; what is above it was ignored.")
    named = max(j for j, cell in enumerate(header, 1) if cell)
    short = [str(line) for line, cells in zip(lines, body, strict=True) if len(cells) < named]
    if delimiter == " " and short:
        raise InputError(
            f"Row {short[0]} of {name} has fewer cells than the header, and with spaces between "
            "cells there is no telling which is absent. Save the table as CSV."
        )
    if delimiter and short:
        notices.append(f"These rows end early, so their last cells count as gaps: {listed(short)}.")
    return Table(name, header, columns, lines, delimiter, tuple(notices))


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(tidy, row[1])))


def mentions(rows: Iterable[Cells], wanted: set[str]) -> int:
    """The most wanted names that any one row holds."""
    return max((len(wanted.intersection(map(folded, cells))) for cells in rows), default=0)


def is_number(cell: Any) -> bool:
    return any(number(tidy(cell), mark) is not None for mark in ".,")


def _count(cells: Cells) -> int:
    return sum(bool(tidy(cell)) for cell in cells)


def _header_position(rows: list[Cells], wanted: set[str]) -> int:
    """The first row with the most wanted names, or else the first as full as the table."""
    counts = [_count(cells) for cells in rows]
    usual = max(counts, key=lambda count: (count > 1, counts.count(count), count))

    def merit(position: int) -> tuple[int, bool]:
        cells = rows[position]
        # A column of row labels often has no name.
        unnamed = counts[position] > 1 and not tidy(cells[0])
        return mentions([cells], wanted), counts[position] + unnamed >= usual

    return max(range(len(rows)), key=merit)


def _refuse_summary(place: str, columns: list[tuple[Any, ...]], row: int) -> None:
    for column in columns:
        if SUMMARY.fullmatch(tidy(column[row])) and column.count(column[row]) == 1:
            raise InputError(
                f"{place} is labelled {tidy(column[row])!r}, so it seems to sum up the others. "
                "Delete it, or relabel it if it is an observation."
            )
