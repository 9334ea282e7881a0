"""A table becomes the design matrix, and the matrix becomes predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from geometry import Data
from geometry.design.origins import KINDS, Kind
from geometry.errors import listed
from scenes.stage import Picture, StagedScene, Step, Storyboard, move, step, text
from scenes.stage.frame import Panel
from scenes.stage.marks import Mark
from scenes.stage.page import Place
from scenes.stage.panels.design_matrix import DesignMatrix
from scenes.stage.panels.design_plan import DesignPlan
from scenes.stage.panels.design_remarks import Remarks
from scenes.stage.panels.slate import Slate, faded
from scenes.stage.panels.weighted_sum import WeightedSum
from scenes.stage.wording import data_line

NOTES: dict[Kind, str] = {
    "ones": "The first column is not in the table at all. It is all ones, so that its "
    "coefficient, the intercept, is added to every prediction.",
    "number": "A measurement needs no work. Its values are copied into the matrix, and its "
    "coefficient will be a slope.",
    "category": "Names cannot be multiplied, and numbering them would invent an order. So a level "
    "gets a column that marks its rows. Always say which level the others are compared with.",
    "transform": "A column can be any fixed function of the table: centred, squared or logged. "
    "The model is still linear, because it is linear in the coefficients.",
    "interaction": "Multiply two columns, row by row, and you have a new one. It lets the effect "
    "of one variable depend on the value of the other.",
}


@dataclass(frozen=True)
class Pose:
    """How far each part has appeared, from 0 to 1."""

    table: float = 0
    aside: float = 0
    brackets: float = 0
    ones: float = 0
    number: float = 0
    category: float = 0
    transform: float = 0
    interaction: float = 0
    lit: float = -1
    """Which of the kinds of column is pointed out."""
    explained: float = 0
    cleared: float = 0
    apart: float = 0
    signs: float = 0
    weighted: float = 0
    found: float = 0
    row: float = 0
    multiplied: float = 0
    added: float = 0


class TableToMatrix(StagedScene):
    data = "missions"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        # Every column is shown as it is, so nothing is adjusted for.
        design = DesignMatrix(DesignPlan(data))
        remarks = Remarks(design)
        return Storyboard(
            "From a table to the design matrix",
            data_line(data),
            partial(draw, design, WeightedSum(design), remarks),
            Pose(),
            steps(design, remarks),
            notices(design),
        )


def notices(design: DesignMatrix) -> Iterator[str]:
    plan = design.plan
    if absent := [str(kind) for kind in KINDS if kind not in design.kinds]:
        yield f"No column shown calls for these steps, so they are left out: {listed(absent)}."
    if plan.hidden:
        hidden = listed([plan.data.names[j] for j in plan.hidden])
        yield f"There is no room to show {hidden}. Name one with --focus to bring it in."


def steps(design: DesignMatrix, remarks: Remarks) -> Iterator[Step]:
    yield step(
        "table",
        "A table has a row for each observation; least squares needs columns of numbers.",
        move(2.0, table=1),
        notes="Here is the data as it was recorded. The outcome is set aside as y. The formula "
        "says how to turn the rest into a matrix of numbers, called X.",
    )
    for index, kind in enumerate(design.kinds):
        opening = [move(1.2, aside=1), move(0.6, brackets=1)]
        yield step(
            kind,
            remarks.caption(kind),
            *(opening if index == 0 else [move(0.6, explained=0)]),
            move(0.2, lit=index),
            move(min(2.6 * len(design.by_kind[kind]), 7.0), **{kind: 1}),
            move(0.8, explained=1),
            notes=NOTES[kind],
        )
    yield step(
        "weighted-sum",
        "$Xβ$ weights each column by its coefficient and adds them up; the best weights give $ŷ$.",
        move(0.8, explained=0, cleared=1),
        move(1.4, apart=1),
        move(0.8, signs=1),
        move(min(1.0 + len(design.columns), 7.0), weighted=1),
        move(1.0, found=1),
        notes="The table has done its job. Give each column a weight and add them up. Least "
        "squares chooses the weights that bring the sum as close as it can come to y.",
    )
    yield step(
        "one-row",
        text(
            "One row is one prediction: multiply the entries of row {row} by the weights, and add.",
            row=f"{design.plan.rows[design.plan.row] + 1:,}",
        ),
        move(0.8, row=1),
        move(min(1.0 + 0.6 * len(design.columns), 5.0), multiplied=1),
        move(0.8, added=1),
        notes="Now read across instead of down. Each entry of the row meets its own coefficient, "
        "and the products add up to the fitted value for that observation.",
    )


def draw(design: DesignMatrix, terms: WeightedSum, remarks: Remarks, pose: Pose) -> Picture:
    plan, built = design.plan, {kind: getattr(pose, kind) for kind in KINDS}
    numbers = {"X": plan.X, "y": plan.y}
    marks: list[Mark] = []
    if pose.cleared < 1:
        kind = design.kinds[max(round(pose.lit), 0)]
        marks += [
            *design.highlights(kind, pose.explained),
            *faded(design.table_marks(pose.table, pose.aside), 1 - pose.cleared),
            *design.frame(built, pose.brackets * (1 - pose.cleared)),
            *design.arrivals(built),
            *remarks.marks(kind, pose.explained),
        ]
    else:
        beta, loss = terms.beta(pose.weighted), plan.data.fit.loss
        fitted, products = plan.X @ beta, terms.products(beta)
        numbers |= {"beta": beta, "loss": loss(beta), "Xt_r": 0.0 - loss.gradient(beta) / 2}
        numbers |= {"fitted": fitted, "products": products}
        marks += [
            terms.row_band(pose.row),
            *terms.weights(beta, pose.weighted, pose.signs),
            *terms.columns(pose.apart),
            *terms.signs(pose.signs),
            *terms.total(fitted, pose.signs, pose.found),
            *terms.prediction(beta, pose.multiplied, pose.added),
        ]
    view = Slate.of(design.window)
    panel = Panel("matrix", Place("body"), view, marks, remarks.notes(min(1.0, 2 * pose.table)))
    return Picture(None, numbers, [panel], subject=plan)
