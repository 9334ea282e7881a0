"""What is said of each kind of column, with an example from the rows on screen."""

from collections.abc import Iterator

import numpy as np

from geometry.design.origins import Kind
from scenes.stage.frame import Note
from scenes.stage.marks import Mark
from scenes.stage.panels.design_matrix import DesignMatrix
from scenes.stage.panels.matrix import digits_for
from scenes.stage.text import Text, as_text, text
from scenes.stage.wording import shortened

CAPTIONS: dict[Kind, str] = {
    "ones": "The design matrix $X$ starts with a column of ones, for the intercept.",
    "number": "A column of numbers goes into $X$ as it is.",
    "category": "A category splits into indicators: a column of 1s and 0s for {levels}.",
    "transform": "A function of the table is one more column; the model stays linear in $β$.",
    "interaction": "An interaction is a product of columns, taken row by row.",
}
PLAIN_REMARKS = {"ones": "the same in every row", "number": "copied, row for row"}
IN_PLACE = "A transform replaces a column by a function of it; the model stays linear in $β$."
CONTRASTS = "A category splits into contrasts: a column of 1s, 0s and −1s for {levels}."


class Remarks:
    def __init__(self, design: DesignMatrix) -> None:
        self.design, self.plan = design, design.plan
        self._examples = {kind: self._example(kind) for kind in design.kinds}

    def caption(self, kind: Kind) -> Text:
        category = self.plan.origins.columns[self._featured(kind)].category
        if category:
            name = category.reference and _short(category.reference)
            levels = f"each level but {name}" if name else "each level"
            is_sum = name and category.coding == "sum"
            return text(CONTRASTS if is_sum else CAPTIONS[kind], levels=levels)
        return text(IN_PLACE if kind == "transform" and self.design.stand_ins else CAPTIONS[kind])

    def marks(self, kind: Kind, opacity: float) -> Iterator[Mark]:
        if opacity:
            column, (words, rows) = self._featured(kind), self._examples[kind]
            yield self.design.remark(words, column, opacity)
            yield from self.design.outlines(column, rows, opacity)

    def notes(self, opacity: float) -> list[Note]:
        plan, count, parts = self.plan, len(self.plan.rows), ["numbers are rounded"]
        if not plan.are_first_rows:
            numbered = ", ".join(str(row + 1) for row in plan.rows)
            parts.insert(0, f"rows {numbered} of {len(plan.data.y):,}, to show different levels")
        elif count < len(plan.data.y):
            parts.insert(0, f"the first {count} of {len(plan.data.y):,} rows")
        if plan.hidden:
            parts.append(f"{len(plan.shown)} of the {len(plan.data.names)} columns of X")
        return [Note(as_text(part), opacity) for part in parts]

    def _featured(self, kind: Kind) -> int:
        """The focus if it is of this kind, or else the first that is not zero in the chosen row."""
        plan = self.plan
        return max(
            self.design.by_kind[kind],
            key=lambda j: (j == plan.data.focus, plan.X[plan.row, j] != 0),
        )

    def _example(self, kind: Kind) -> tuple[Text, list[int]]:
        """The words, and the rows that they speak of."""
        plan, column = self.plan, self._featured(kind)
        if kind in PLAIN_REMARKS:
            return text(PLAIN_REMARKS[kind]), []
        if category := plan.origins.columns[column].category:
            if category.reference is None:
                return text("with no intercept, no reference level"), []
            role = "left out: all −1" if category.coding == "sum" else "the reference level: all 0"
            rows = plan.origins.in_reference(column, plan.rows)
            return as_text(f"{_short(category.reference)} is {role}"), rows
        row = plan.row if plan.X[plan.row, column] else int(np.abs(plan.X[:, column]).argmax())
        result = plan.column(column).cells[row].coloured("column")
        given = [plan.source(name).cells[row] for name in plan.sources(column)]
        if factors := plan.factors(column):
            cells = [plan.column(j).cells[row].coloured("column") for j in factors]
            working = as_text(" × ").join(cells) + " = "
        elif (mean := plan.origins.centre(column)) is not None:
            digits = digits_for(plan.origins.table[plan.sources(column)[0]][plan.rows] - mean)
            working = given[0] + " less the mean of " + digits(mean) + " is "
        else:
            working = as_text(" and ").join(given) + (" give " if len(given) > 1 else " becomes ")
        return working + result, [row]


def _short(level: str) -> str:
    return shortened([level])[level]
