"""Which rows and columns of a table and its X are shown, in what type, and where."""

from functools import cache
from typing import NamedTuple

import numpy as np

from geometry import Data
from geometry.arrays import Array
from geometry.design.origins import KINDS, Origins
from scenes.stage.digits import Digits, largest
from scenes.stage.panels.matrix import ACROSS, digits_for
from scenes.stage.panels.slate import CENTRE, LEFT, RIGHT
from scenes.stage.panels.table import MOST_ROWS, Column, Style, middles
from scenes.stage.text import Text, as_text
from scenes.stage.theme import Role
from scenes.stage.typeset import typeset
from scenes.stage.wording import shortened

WIDTH = 1776.0
# From the most legible to the narrowest.
STYLES = [Style(em, lines) for em in (40, 36, 33, 30) for lines in (1, 2, 3) if lines * em < 110]
# In ems of the names: between columns, between the table and X, and round a plus sign.
GAP, WIDEST_GAP, BETWEEN, PLUS = 0.7, 2.0, 4.4, 1.5
LONGEST_NAME, LONGEST_LEVEL, MOST_SOURCES, MOST_TRIED = 42, 14, 3, 24
REST = -1
"""Stands for all the columns of X that are not shown."""


class Places(NamedTuple):
    """The middle of each column."""

    table: dict[str | None, float]
    matrix: dict[int, float]
    terms: dict[int, float]
    fitted: float
    y: float
    overflow: float


class DesignPlan:
    def __init__(self, data: Data) -> None:
        self.data, self.origins = data, Origins.of(data)
        self.rows = self.origins.telling_rows(MOST_ROWS)
        self.X, self.y = data.X[self.rows], data.y[self.rows]
        self._is_cut = len(self.rows) < len(data.y)
        self.are_first_rows = self.rows[-1] == len(self.rows) - 1
        self.row = int(np.count_nonzero(self.X, axis=1).argmax())
        self.digits = digits_for([self.y, self.X @ data.fit.beta], 4)
        self.factors = cache(self.origins.factors)
        for limit in (LONGEST_NAME, LONGEST_LEVEL):
            self.names = shortened([*data.names, *self.origins.table, data.response], limit)
            self.column, self.source = cache(self._column), cache(self._source)
            self.shown = self._chosen()
            if len(self.shown) >= min(len(data.names), 3):
                break
        self.hidden = [j for j in range(len(data.names)) if j not in self.shown]
        fitting = (style for style in STYLES if not self._places(self.shown, style).overflow)
        self.style = next(fitting, STYLES[-1])
        self.places = self._places(self.shown, self.style)

    def sources(self, column: int) -> tuple[str, ...]:
        return self.origins.columns[column].sources[:MOST_SOURCES]

    def weight(self, column: int, value: float) -> Text:
        """With the digits that it takes to get the products right."""
        best, size = abs(self.data.fit.beta[column]), largest(self.X[:, column])
        needed = 10.0 ** (self.digits.exponent - self.digits.decimals) / (size or 1)
        digits = Digits.resolving(min(best / 100, needed), best) if best else Digits(0)
        return as_text("× ") + digits(value)

    def product(self, value: float, is_first: bool) -> Text:
        sign = "− " if str(self.digits(value)).startswith("−") else "+ "
        return self.digits(value) if is_first else as_text(sign) + self.digits(abs(value))

    def outcome(self, values: Array, key: str) -> Column:
        cells = [self.digits(value) for value in values]
        return Column("", cells, "y" if key == "y" else "fit", self._is_cut, key)

    def widest_sum(self, style: Style) -> float:
        """Of Xβ, as the weights come in."""
        sums = [0.0, *np.cumsum(self.X * self.data.fit.beta, axis=1).ravel()]
        return style.cell_em * max(
            typeset(self.digits(end)).width for end in (min(sums), max(sums))
        )

    def _column(self, column: int) -> Column:
        if column == REST:
            return Column("more", [ACROSS] * len(self.rows), "muted", False, align=CENTRE)
        digits, is_product = digits_for(self.X[:, column]), bool(self.factors(column))
        # Bare zeros show at a glance which rows an indicator has switched off.
        cells = [as_text("0") if is_product and not v else digits(v) for v in self.X[:, column]]
        name = self.names[self.data.names[column]]
        return Column(name, cells, "column", self._is_cut, "X", (column,))

    def _source(self, name: str | None) -> Column:
        """A column of the table, or with None the numbers of its rows."""
        if name is None:
            return Column("row", [as_text(f"{row + 1}") for row in self.rows], "muted", False)
        values, index = self.origins.table[name][self.rows], list(self.origins.table).index(name)
        is_text = values.dtype.kind not in "fiu"
        short = shortened(map(str, values), LONGEST_LEVEL)
        cells = [as_text(short[str(v)]) if is_text else digits_for(values)(v) for v in values]
        role: Role = "y" if name in self.origins.outcomes else "ink"
        align = LEFT if is_text else RIGHT
        return Column(self.names[name], cells, role, self._is_cut, "table", (index,), align)

    def _chosen(self) -> list[int]:
        """The focus and one column of each kind, then as many others as there is room for."""
        kinds = [origin.kind for origin in self.origins.columns]
        every = list(range(len(kinds)))
        if len(every) <= MOST_TRIED and not self._places(every, STYLES[-1]).overflow:
            return every
        first = [kinds.index(kind) for kind in KINDS if kind in kinds]
        focus = [] if self.data.focus is None else [self.data.focus]
        shown: list[int] = []
        for column in [*focus, *first, *every[:MOST_TRIED]]:
            wider = sorted({*shown, column, *self.factors(column)})
            if not self._places(wider, STYLES[-1]).overflow:
                shown = wider
        return shown or [0]

    def _places(self, shown: list[int], style: Style) -> Places:
        used = {name for column in shown for name in self.sources(column)}
        used.update(self.origins.outcomes[:MOST_SOURCES])
        names = [None] * (not self.are_first_rows) + [n for n in self.origins.table if n in used]
        columns = shown + [REST] * (len(shown) < len(self.data.names))
        table = [self.source(name).width(style) for name in names]
        matrix = [self._matrix_width(column, style) for column in columns]
        outcomes = self.widest_sum(style), self.outcome(self.y, "y").cells_width(style)
        terms = [self._term_width(column, style) for column in columns]
        terms += [width + style.em for width in outcomes]

        gap, left, excess = _spread(table + matrix, GAP * style.em, (BETWEEN + 1) * style.em, style)
        right = left + sum(table) + len(table) * gap + BETWEEN * style.em + 0.3 * style.em
        plus, start, surplus = _spread(terms, PLUS * style.em, 0, style)
        *summed, fitted, y = middles(terms, start, plus)
        return Places(
            dict(zip(names, middles(table, left + 0.3 * style.em, gap), strict=True)),
            dict(zip(columns, middles(matrix, right, gap), strict=True)),
            dict(zip(columns, summed, strict=True)),
            fitted,
            y,
            max(excess, surplus),
        )

    def _matrix_width(self, column: int, style: Style) -> float:
        """With room for the number that a transform may start as."""
        is_transform = column != REST and self.origins.columns[column].kind == "transform"
        stand_ins = [self.source(name) for name in self.sources(column)] if is_transform else []
        return max(each.width(style) for each in (self.column(column), *stand_ins))

    def _term_width(self, column: int, style: Style) -> float:
        shown, beta = self.column(column), self.data.fit.beta
        terms = self.X[self.row] * beta
        below = [self.product(np.abs(terms).sum() if column == REST else terms[column], False)]
        below += [] if column == REST else [self.weight(column, beta[column])]
        overhang = style.cell_em * max(typeset(line).width for line in below) - 0.8 * style.em
        return max(shown.width(style), shown.cells_width(style) + style.em, overhang)


def _spread(widths: list[float], gap: float, extra: float, style: Style) -> tuple[float, ...]:
    """The gap between these columns, where they start, and by how much they overflow."""
    gaps, spare = len(widths) - 1, WIDTH - style.em / 2 - sum(widths) - extra
    loose = max(gap, min(spare / gaps, gap + WIDEST_GAP * style.em))
    return loose, (spare - gaps * loose) / 2 + style.em / 4, max(gaps * gap - spare, 0.0)
