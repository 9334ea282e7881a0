"""The normal equations and the hat matrix in the data's own numbers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from geometry import LineFit
from geometry.arrays import Array
from geometry.normal_equations import NormalEquations
from scenes.stage.digits import Digits, largest
from scenes.stage.frame import Note, Numbers, Panel
from scenes.stage.marks import Mark
from scenes.stage.page import SMALL, Place
from scenes.stage.panels.derivation import Detail
from scenes.stage.panels.matrix import Block, beside, digits_for, matrix, stacked
from scenes.stage.panels.slate import Slate, Writing
from scenes.stage.shapes import Box
from scenes.stage.text import Text, maths, text
from scenes.stage.theme import Role
from scenes.stage.tween import early, late
from scenes.stage.typeset import typeset

ROOM = Box(0, 0, 850, 385)
# What a third line of the derivation leaves free.
LOW_ROOM = ROOM._replace(top=160)
# The second em is still readable once a page of 8 × 4.5 cm has scaled it down.
LARGEST_EM, BRIEF_EM, MOST_SHOWN = 48.0, 62.0, 4


@dataclass(frozen=True, kw_only=True)
class Shown:
    """How far each part of the workings has appeared, or been filled in."""

    loss: float = 0
    gradient: float = 0
    data: float = 0
    system: float = 0
    multiplied: float = 0
    solved: float = 0
    hat: float = 0
    once: float = 0
    again: float = 0
    twice: float = 0


class Workings:
    """A matrix that is too large shows its top left corner. `is_brief` is for small pages."""

    def __init__(self, line: LineFit, visited: Iterable[Array], is_brief: bool = False) -> None:
        fit = line.data.fit
        self._kept, self._is_brief = list(fit.space.kept), is_brief
        self._least, self._largest = (BRIEF_EM, BRIEF_EM) if is_brief else (SMALL, LARGEST_EM)
        self._rows, self._rank = len(fit.y), fit.space.rank
        equations = NormalEquations.of(fit)
        self._is_ones = (equations.X == 1).all(axis=0)
        once = equations.hat_times(fit.y)
        self.numbers: dict[str, Array] = {
            "X": equations.X[:MOST_SHOWN],
            "first_y": fit.y[:MOST_SHOWN],
            "Xt_X": equations.Xt_X,
            "Xt_y": equations.Xt_y,
            "solution": equations.beta,
            "H": equations.hat_corner(MOST_SHOWN),
            "Hy": once[:MOST_SHOWN],
            "HHy": equations.hat_times(once)[:MOST_SHOWN],
        }
        *self._data, self._equations = self._fitted(self._system)
        self._once, self._twice = self._fitted(self._projections)

        samples = [line.numbers(beta) for beta in visited]
        self._loss = _steady([sample["loss"] for sample in samples])
        slopes = np.array([self.gradient(sample) for sample in samples])
        self._slopes = [_steady(each) for each in slopes.T[: _shown(self._rank, 3)]]
        self._is_spelt_out = self._measures(samples[0], True)[0].em_within(LOW_ROOM) >= self._least

    def gradient(self, numbers: Numbers) -> Array:
        return 0.0 - 2 * np.asarray(numbers["Xt_r"])[self._kept]

    def marks(self, numbers: Numbers, shown: Shown) -> Iterator[Mark]:
        if shown.loss:
            first, second = self._measures(numbers, self._is_spelt_out)
            em = min(first.em_within(LOW_ROOM), self._largest)
            # Alone, the loss stands in the middle.
            aside = em * early(shown.gradient) * second.bracketed[-1].right / 3
            yield from first.centred_in(LOW_ROOM, em).placed(aside, 0).marks(shown.loss)
            yield from second.centred_in(LOW_ROOM, em).marks(shown.loss * late(shown.gradient))
        for block in self._data:
            yield from block.marks(shown.data)
        yield from self._equations.marks(
            shown.system, Xt_X=shown.multiplied, Xt_y=shown.multiplied, solution=shown.solved
        )
        yield from self._once.marks(shown.hat * early(shown.again), Hy=shown.once)
        yield from self._twice.marks(late(shown.again), HHy=shown.twice)

    def panel(self, place: Place, brief: Workings, numbers: Numbers, shown: Shown) -> Panel:
        is_cut = any(each.role == "muted" for block in self._data for each in block.writings)
        remark = "rounded; dots stand for the other entries" if is_cut else "$H$ is rounded"
        note = Note(text(remark), max(shown.data * is_cut, shown.hat))
        full = list(self.marks(numbers, shown))
        em = min((each.em for each in full if isinstance(each, Writing)), default=BRIEF_EM)
        detail = Detail(full, em, list(brief.marks(numbers, shown)))
        return Panel("matrices", place, Slate.of(ROOM), [detail], [note])

    def _measures(self, numbers: Numbers, is_spelt_out: bool) -> list[Block]:
        (digits, room), shape = self._loss, (self._rank, 1)
        loss = beside("$L$ =", Block.of(digits(np.asarray(numbers["loss"]).item()), "loss", room))
        values = zip(self._slopes, self.gradient(numbers), strict=False)
        cells = [[digits(value)] for (digits, _), value in values]
        slopes = matrix(cells, shape, "gradient", room=max(room for _, room in self._slopes))
        products = [[self._symbol(j) + text("$ᵀr$")] for j in range(len(cells))]
        spelt: list[Block | str] = ["−2", matrix(products, shape), "="] if is_spelt_out else []
        gradient = beside("$∇L$ =", *spelt, slopes).placed(loss.box.right + 1.6, 0)
        box = gradient.box._replace(left=0)
        return [Block(box, each.writings, each.bracketed) for each in (loss, gradient)]

    def _symbol(self, column: int) -> Text:
        is_ones = self._is_ones
        if is_ones[column]:
            return text("$𝟏$")
        if sum(~is_ones) == 1:
            return text("$x$")
        index = int(sum(~is_ones[: column + 1]))
        return maths(f"x_{index}", f"x{index}", "column")

    def _system(self, most: int) -> list[Block]:
        rows, rank = _shown(self._rows, min(most, 3)), _shown(self._rank, most)
        tall, wide = self._rows, self._rank
        X = matrix(self._in_columns("X", rows, rank), (tall, wide), "X", "column")
        y = matrix(self._in_columns("first_y", rows), (tall, 1), "first_y", "y")
        equation = beside(
            matrix(self._singly("Xt_X", rank), (wide, wide), "Xt_X", "column", "$XᵀX$"),
            matrix(self._singly("solution", rank), (wide, 1), "solution", "fit", "$β̂$"),
            "=",
            matrix(self._singly("Xt_y", rank), (wide, 1), "Xt_y", "y", "$Xᵀy$"),
        )
        data = beside(beside("$X$ =", X), beside("$y$ =", y), gap=1.5)
        return [equation] if self._is_brief else stacked(data, equation)

    def _projections(self, most: int) -> list[Block]:
        rows, tall = _shown(self._rows, min(most, 3)), self._rows
        corner = self.numbers["H"][:rows, :rows]
        weight = digits_for(corner, 2)
        cells = [[weight(value) for value in row] for row in corner]
        hat = matrix(cells, (tall, tall), "H", "column", "$H$")
        digits = digits_for(np.array([self.numbers[key][:rows] for key in ("first_y", "Hy")]))
        room = max(typeset(digits(v)).width for k in ("first_y", "Hy") for v in self.numbers[k])

        def vector(key: str, role: Role, name: str) -> Block:
            cells = [[digits(value)] for value in self.numbers[key][:rows]]
            return matrix(cells, (tall, 1), key, role, name, room)

        return [
            beside(hat, vector("first_y", "y", "$y$"), "=", vector("Hy", "fit", "$ŷ$")),
            beside(hat, vector("Hy", "fit", "$ŷ$"), "=", vector("HHy", "fit", "$ŷ$")),
        ]

    def _in_columns(self, key: str, rows: int, columns: int = 1) -> list[list[Text]]:
        corner = self.numbers[key][:rows].reshape(rows, -1)[:, :columns]
        formats = [digits_for(column) for column in corner.T]
        return [[digits(v) for digits, v in zip(formats, row, strict=True)] for row in corner]

    def _singly(self, key: str, most: int) -> list[list[Text]]:
        """Each entry in its own format, since they differ in their units."""
        corner = self.numbers[key][:most].reshape(most, -1)[:, :most]
        return [[digits_for(value)(value) for value in row] for row in corner]

    def _fitted(self, build: Callable[[int], list[Block]]) -> list[Block]:
        """With as many rows and columns as can be read."""
        for most in range(MOST_SHOWN, 0, -1):
            blocks = build(most)
            if (em := blocks[0].em_within(ROOM)) >= self._least:
                break
        return [block.centred_in(ROOM, min(em, self._largest)) for block in blocks]


def _shown(count: int, most: int) -> int:
    """Dots take the place of a row."""
    return count if count <= most else max(most - 1, 1)


def _steady(samples: Iterable[object]) -> tuple[Digits, float]:
    """A format for a number that changes, and the room that it needs."""
    values = np.array(samples, dtype=float)
    size = largest(values)
    digits = Digits.resolving(size / 100, size)
    return digits, typeset(digits(-size if values.min() < 0 else size)).width
