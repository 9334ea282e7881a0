"""Xβ as so much of each column, and one row of it as one prediction."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from scenes.stage.marks import Mark
from scenes.stage.panels.design_matrix import DesignMatrix
from scenes.stage.panels.design_plan import REST
from scenes.stage.panels.slate import Writing, band, brackets, clipped, faded, staggered, turning
from scenes.stage.panels.table import PITCH, TOP, row_middle
from scenes.stage.shapes import Box
from scenes.stage.text import Text, as_text, text
from scenes.stage.tween import early, ease, late

WEIGHTS_DOWN, PRODUCTS_DOWN = 48.0, 140.0


class WeightedSum:
    def __init__(self, design: DesignMatrix) -> None:
        self.plan = plan = design.plan
        self._in_matrix, self._bottom, self._em = design.columns, design.bottom, plan.style.cell_em
        self._terms = {j: plan.column(j).at(x, plan.style) for j, x in plan.places.terms.items()}
        self._boxes = [
            *(
                self._box(x, plan.column(j).cells_width(plan.style))
                for j, x in plan.places.terms.items()
            ),
            self._box(plan.places.fitted, plan.widest_sum(plan.style)),
            self._box(plan.places.y, plan.outcome(plan.y, "y").cells_width(plan.style)),
        ]

    def beta(self, weighted: float) -> Array:
        """The weights rise from zero to β̂, one after another."""
        count = len(self._terms)
        shares = np.full(len(self.plan.data.names), staggered(weighted, count - 1, count))
        shares[self.plan.shown] = [
            staggered(weighted, k, count) for k in range(len(self.plan.shown))
        ]
        return shares * self.plan.data.fit.beta

    def columns(self, apart: float) -> Iterator[Mark]:
        for j, column in self._terms.items():
            shift = (1 - apart) * (self._in_matrix[j].middle - column.middle)
            yield from (each.moved(shift) for each in column.writings)

    def signs(self, opacity: float) -> Iterator[Mark]:
        *terms, fitted, _ = self._boxes
        for j, box, after in zip(self._terms, terms, [*terms[1:], fitted], strict=True):
            sign, x = "=" if after is fitted else "+", (box.right + after.left) / 2
            yield Writing(as_text(sign), x, box.centre[1], self._em, opacity=opacity)
            if j != REST:
                yield brackets(box, opacity)

    def weights(self, beta: Array, weighted: float, opacity: float) -> Iterator[Mark]:
        for index, j in enumerate(self.plan.shown):
            column, rising = self._terms[j], staggered(weighted, index, len(self._terms))
            lit = column.with_name._replace(bottom=self._bottom + 80)
            yield band(lit, "fit", 0.14 * clipped(5 * min(rising, 1 - rising)))
            weight = self._below(self.plan.weight(j, beta[j]), column.middle, WEIGHTS_DOWN)
            yield replace(weight, key="beta", entry=(j,), opacity=opacity)

    def total(self, fitted: Array, opacity: float, found: float) -> Iterator[Mark]:
        """Xβ, which is `found` to be ŷ, and then y beside it."""
        *_, sum_box, y_box = self._boxes
        yield from self._vector(fitted, "fitted", sum_box, opacity)
        yield from self._vector(self.plan.y, "y", y_box, found)
        for name, box, shown in (
            ("$Xβ$", sum_box, opacity * early(found)),
            ("$ŷ$", sum_box, late(found)),
            ("$y$", y_box, found),
        ):
            yield Writing(text(name), box.centre[0], TOP - 44, 1.3 * self._em, opacity=shown)

    def row_band(self, opacity: float) -> Mark:
        return self._band(row_middle(self.plan.row), opacity)

    def prediction(self, beta: Array, multiplied: float, added: float) -> Iterator[Mark]:
        """The row's entries drop through their weights, and come out as products."""
        plan, products = self.plan, self.products(beta)
        yield self._band(self._bottom + PRODUCTS_DOWN, added)
        for index, column in enumerate(self._terms.values()):
            if share := staggered(multiplied, index, len(self._terms), 1.5):
                words = plan.product(products[index], not index)
                target = self._below(words, column.middle, PRODUCTS_DOWN)
                target = replace(target, key="products", entry=(index,), role="ink")
                falling = turning([column.cells[plan.row]], target, ease(share), late(share))
                yield from faded(falling, clipped(8 * share))
        words = as_text("= ") + plan.digits((plan.X @ beta)[plan.row])
        total = self._below(words, plan.places.fitted, PRODUCTS_DOWN)
        yield replace(total, key="fitted", entry=(plan.row,), opacity=added)

    def products(self, beta: Array) -> Array:
        terms = self.plan.X[self.plan.row] * beta
        return np.array([terms[self.plan.hidden if j == REST else j].sum() for j in self._terms])

    def _vector(self, values: Array, key: str, box: Box, opacity: float) -> list[Mark]:
        if not opacity:
            return []
        column = self.plan.outcome(values, key).at(box.centre[0], self.plan.style)
        cells = [replace(cell, x=box.right - self.plan.style.em / 2) for cell in column.cells]
        return faded([brackets(box), *cells, *column.dots], opacity)

    def _band(self, y: float, opacity: float) -> Mark:
        first, fitted = next(iter(self._terms.values())), self._boxes[-2]
        product = self.plan.product(self.products(self.plan.data.fit.beta)[0], True)
        half = max(self._below(product, 0, 0).length, self._boxes[0].width) / 2
        box = Box(first.middle - half - 14, y - PITCH / 2, fitted.right + 14, y + PITCH / 2)
        return band(box, "fit", 0.2 * opacity)

    def _below(self, words: Text, x: float, down: float) -> Writing:
        return Writing(words, x, self._bottom + down, self._em, role="fit")

    def _box(self, middle: float, width: float) -> Box:
        half = (width + self.plan.style.em) / 2
        return Box(middle - half, TOP, middle + half, self._bottom)
