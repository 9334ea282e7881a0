"""The normal equations and the hat matrix in the data's own numbers."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from geometry import LineFit
from geometry.arrays import Array
from geometry.normal_equations import NormalEquations
from scenes.stage.digits import Digits, largest
from scenes.stage.frame import Note, Numbers, Panel
from scenes.stage.marks import Mark
from scenes.stage.page import SMALL, Place
from scenes.stage.panels.matrix import Block, beside, digits_for, matrix, stacked
from scenes.stage.panels.slate import Slate
from scenes.stage.shapes import Box
from scenes.stage.text import Text, maths, text
from scenes.stage.theme import Role
from scenes.stage.tween import early, late
from scenes.stage.typeset import typeset

ROOM = Box(0, 0, 850, 385)
# What a third line of the derivation leaves free.
LOW_ROOM = ROOM._replace(top=160)
LARGEST_EM, MOST_SHOWN = 48.0, 4


class Workings:
    """A matrix that is too large shows its top left corner."""

    def __init__(self, line: LineFit, visited: Iterable[Array], place: Place) -> None:
        fit = line.data.fit
        self.place, self._kept = place, list(fit.space.kept)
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
        self.data, self.system = _fitted(self._system)
        self.once, self.twice = _fitted(self._projections)

        samples = [line.numbers(beta) for beta in visited]
        self._loss = _steady([sample["loss"] for sample in samples])
        slopes = np.array([self.gradient(sample) for sample in samples])
        self._slopes = [_steady(each) for each in slopes.T[: _shown(self._rank, 3)]]
        self._is_spelt_out = self._measures(samples[0], True)[0].em_within(LOW_ROOM) >= SMALL

    def gradient(self, numbers: Numbers) -> Array:
        return 0.0 - 2 * np.asarray(numbers["Xt_r"])[self._kept]

    def measures(self, numbers: Numbers, loss: float, gradient: float) -> Iterator[Mark]:
        """The candidate's loss and gradient."""
        if loss:
            first, second = self._measures(numbers, self._is_spelt_out)
            em = min(first.em_within(LOW_ROOM), LARGEST_EM)
            # Alone, the loss stands in the middle.
            aside = em * early(gradient) * second.bracketed[-1].right / 3
            yield from first.centred_in(LOW_ROOM, em).placed(aside, 0).marks(loss)
            yield from second.centred_in(LOW_ROOM, em).marks(loss * late(gradient))

    def panel(self, marks: Iterable[Mark], system: float, hat: float) -> Panel:
        """`system` and `hat` are how far those matrices have appeared."""
        is_cut = any(each.role == "muted" for each in self.data.writings)
        remark = "rounded; dots stand for the other entries" if is_cut else "$H$ is rounded"
        note = Note(text(remark), max(system * is_cut, hat))
        return Panel("matrices", self.place, Slate.of(ROOM), list(marks), [note])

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
        return stacked(beside(beside("$X$ =", X), beside("$y$ =", y), gap=1.5), equation)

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

        return stacked(
            beside(hat, vector("first_y", "y", "$y$"), "=", vector("Hy", "fit", "$ŷ$")),
            beside(hat, vector("Hy", "fit", "$ŷ$"), "=", vector("HHy", "fit", "$ŷ$")),
            gap=0.3,
        )

    def _in_columns(self, key: str, rows: int, columns: int = 1) -> list[list[Text]]:
        corner = self.numbers[key][:rows].reshape(rows, -1)[:, :columns]
        formats = [digits_for(column) for column in corner.T]
        return [[digits(v) for digits, v in zip(formats, row, strict=True)] for row in corner]

    def _singly(self, key: str, most: int) -> list[list[Text]]:
        """Each entry in its own format, since they differ in their units."""
        corner = self.numbers[key][:most].reshape(most, -1)[:, :most]
        return [[digits_for(value)(value) for value in row] for row in corner]


def _fitted(build: Callable[[int], list[Block]]) -> list[Block]:
    """With as many rows and columns as can be read."""
    for most in range(MOST_SHOWN, 0, -1):
        blocks = build(most)
        if (em := blocks[0].em_within(ROOM)) >= SMALL:
            break
    return [block.centred_in(ROOM, min(em, LARGEST_EM)) for block in blocks]


def _shown(count: int, most: int) -> int:
    """Dots take the place of a row."""
    return count if count <= most else max(most - 1, 1)


def _steady(samples: Iterable[object]) -> tuple[Digits, float]:
    """A format for a number that changes, and the room that it needs."""
    values = np.array(samples, dtype=float)
    size = largest(values)
    digits = Digits.resolving(size / 100, size)
    return digits, typeset(digits(-size if values.min() < 0 else size)).width
