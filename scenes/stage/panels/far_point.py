"""A few points and their line, as one of them is lifted, squared or left out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geometry import LineFit
from geometry.arrays import Array
from geometry.influence import FarPoint
from scenes.stage.digits import Digits, round_below
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Arrow, Dots, Line, Mark, Segment
from scenes.stage.page import MAIN
from scenes.stage.panels.plot import ABOVE, DOWN, LEFT, RIGHT, Axis, Plot, straight
from scenes.stage.panels.scatter import Squares
from scenes.stage.text import as_text
from scenes.stage.theme import Role
from scenes.stage.tween import blend, late
from scenes.stage.wording import Wording

RADIUS = 11.0
OTHERS = as_text("best for the others")


def ringed(point: Array, opacity: float, role: Role = "ink") -> list[Mark]:
    """Goes under the point's own dot."""
    return [
        Dots(point, RADIUS + 9, role=role, opacity=opacity, key="marked"),
        Dots(point, RADIUS + 5, role="background", opacity=opacity),
    ]


class FarPointPlot:
    def __init__(self, case: FarPoint) -> None:
        self.case, line, self.words = case, case.line, Wording(case.line)
        height = float(np.ptp(line.y)) or abs(line.y[0])
        self.lift = round_below(1.2 * height)
        self.digits = Digits.resolving(self.lift / 50, self.lift)
        self.points = np.column_stack([line.x, line.y])
        across = Axis.around(self.words.predictor, line.x, 0.12, 14)
        held = np.append(line.y, line.fit.fitted)
        lifted = [case.lifted(row, self.lift) for row in (case.near, case.far)]
        raised = [heights for each in lifted for heights in (each.y, each.fit.fitted)]
        self._lifting = Plot(across, Axis.around(self.words.outcome, np.append(held, raised)))
        # A steep line may leave the plot, rather than squash the points.
        limits = held.min() - 2.5 * height, held.max() + 2.5 * height
        unpulled = np.clip(line.heights(case.without, line.x), *limits)
        self.plot = Plot(across, Axis.around(self.words.outcome, np.append(held, unpulled)))

    def lifting(self, lifted: LineFit, row: int, shown: float, marked: float) -> Panel:
        """The point's rise beside the line's, with the line as it was dashed."""
        line, ranges = self.case.line, self._lifting.ranges
        points = np.column_stack([line.x, lifted.y])
        rise = np.column_stack(
            [line.x[[row, row]], [each.fit.fitted[row] for each in (line, lifted)]]
        )
        share = (lifted.y[row] - line.y[row]) / self.lift
        seen = shown * min(1.0, 5 * share)
        # Beside the point, so that it hides neither the point nor the line's own rise.
        arrow = np.array([self.points[row], points[row]]) - (0.028 * np.ptp(ranges[0]), 0)
        marks = [
            *self._line(line.fit.beta, ranges, seen, "old line"),
            Dots(self.points[row], RADIUS, role="y", opacity=0.3 * seen),
            *ringed(points[row], shown * marked),
            *self._line(lifted.fit.beta, ranges, shown, "line"),
            Segment(rise[0], rise[1], 12.0, role="fit", opacity=seen, key="rise"),
            Arrow(arrow[0], arrow[1], 5.0, role="y", opacity=seen),
            Dots(points, RADIUS, role="y", opacity=shown, key="points"),
            self._change(arrow, LEFT, "y", shown * late(share)),
            self._change(rise, RIGHT, "fit", shown * late(share)),
        ]
        return self._lifting.panel("plot", MAIN, marks, shown=shown)

    def pulling(
        self, pulled: float, *, shown: float, fit: float, squares: float, left_out: float
    ) -> Panel:
        """The line is `pulled` from that of the other points to that of them all."""
        case, line, ranges = self.case, self.case.line, self.plot.ranges
        beta = blend(case.without, line.fit.beta, pulled)
        heights = np.clip(line.heights(beta, line.x), *ranges[1])
        feet, fitted = (
            np.column_stack([line.x, heights]),
            np.column_stack([line.x, line.fit.fitted]),
        )
        stems, shifts = np.stack([feet, self.points], axis=1), np.stack([feet, fitted], axis=1)
        squared, compared = shown * squares, shown * fit * left_out
        # The side of the full fit's line that the moving line never reaches.
        away = (ABOVE, DOWN)[int(line.fit.residual[case.far] < 0)]
        along = np.array([[line.x.mean(), line.x[case.far]]]) @ (0.35, 0.65)
        anchor, before = (
            np.append(along, np.clip(line.heights(each, along), *ranges[1]))
            for each in (line.fit.beta, case.without)
        )
        recalled = squared * late(pulled)
        marks = [
            Squares(stems, 1.0, role="residual", opacity=squared),
            Line(stems, 4.0, role="residual", opacity=squared, key="residuals"),
            Line(shifts, 4.0, opacity=compared, key="shifts"),
            *self._line(line.fit.beta, ranges, compared, "old line"),
            *self._line(case.without, ranges, squared * min(1.0, 5 * pulled), "others' line"),
            Label(OTHERS, before, -away, MEDIUM, role="fit", opacity=recalled, key="others"),
            *ringed(self.points[case.far], shown),
            *self._line(beta, ranges, shown * fit, "line"),
            Dots(self.points, RADIUS, role="y", opacity=shown, key="points"),
            Dots(self.points[case.far], RADIUS + 1, role="background", opacity=compared),
            Label(
                as_text("with it"), anchor, away, MEDIUM, role="fit", opacity=compared, key="with"
            ),
            Label(
                as_text("left out"),
                self.points[case.far],
                away,
                MEDIUM,
                opacity=compared,
                key="out",
            ),
        ]
        return self.plot.panel("plot", MAIN, marks, shown=shown)

    def _line(self, beta: Array, ranges: Array, opacity: float, key: str) -> Iterator[Segment]:
        for line in straight(self.case.line.heights(beta, ranges[0]), ranges, 6.0, role="fit"):
            line = replace(line, opacity=opacity, key=key)
            yield line if key == "line" else replace(line, width=3.0, dashed=True)

    def _change(self, ends: Array, away: Array, role: Role, opacity: float) -> Label:
        amount = as_text("+") + self.digits(ends[1, 1] - ends[0, 1])
        return Label(amount, ends.mean(axis=0), away, 46.0, role=role, opacity=opacity, key=role)
