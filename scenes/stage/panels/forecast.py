"""A line that was fitted on earlier rows, among later ones, and the errors of its rivals."""

from collections.abc import Iterator, Sequence

import numpy as np

from geometry import Fit
from geometry.held_out import HeldOut
from scenes.stage.digits import Digits
from scenes.stage.frame import Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Mark, Patch
from scenes.stage.page import MAIN, SIDE
from scenes.stage.panels.markers import Markers
from scenes.stage.panels.plot import ABOVE, DOWN, LEFT, RIGHT, Axis, AxisTitle, Plot, straight
from scenes.stage.panels.split import misses
from scenes.stage.panels.term_bars import bar
from scenes.stage.text import as_text, text
from scenes.stage.tween import late
from scenes.stage.views import FlatView

ERROR, LEAKED = Digits(1), text("$ŷ$ with the leak")


class Forecast:
    """For an intercept and one predictor, with one extra column."""

    def __init__(self, held_out: HeldOut, names: Sequence[str]) -> None:
        """`names` are those of the training rows and of the others."""
        self.held_out, self._names, data = held_out, names, held_out.data
        (column,) = data.predictors
        points = np.column_stack([data.X[:, column], data.y])
        self._earlier, self._later = points[held_out.is_training], points[~held_out.is_training]
        self.plot = Plot(
            Axis.around(data.names[column], points[:, 0]), Axis.around(data.response, data.y)
        )
        line = Fit.of(data.X[held_out.is_training], data.y[held_out.is_training])
        self._line = line.beta[0] + line.beta[column] * self.plot.ranges[0]

    def panel(
        self, line: float, later: float, missed: float, means: Sequence[float], leaked: float
    ) -> Panel:
        """`means` are the opacities of the later rows' mean and of the training rows'."""
        held_out, ranges, (x, y) = self.held_out, self.plot.ranges, self._later.T
        fitted = y - held_out.held.entries(held_out.model_stage + leaked, np.arange(len(y)))
        under = np.quantile(self._earlier, [0.35, 0.2], axis=0).diagonal()
        highest, last = self._later[y.argmax()], np.array([x.max(), fitted[x.argmax()]])
        early_name, late_name = map(as_text, self._names)
        marks: list[Mark] = [
            Dots(self._earlier, 4.5, role="y", opacity=1 - 0.55 * later, key="points 0"),
            misses(x, y, fitted, 2.5, 0.8 * missed, "misses 1"),
            *straight(self._line, ranges, 6.0, role="fit", opacity=line * (1 - leaked), key="line"),
            Dots(np.column_stack([x, fitted]), 5.0, role="fit", opacity=min(missed, 4 * leaked)),
            Markers(self._later, 7.0, 1, role="y", opacity=later, key="points 1"),
            Label(early_name, under, DOWN, MEDIUM, role="y", key="earlier"),
            Label(late_name, highest, RIGHT, MEDIUM, role="y", opacity=later, key="later"),
            Label(LEAKED, last, RIGHT, MEDIUM, role="fit", opacity=late(leaked), key="leak"),
        ]
        inwards = ABOVE * 40 + LEFT * np.ptp(ranges[0])
        levels = {"their own mean": held_out.held_mean, "training mean": held_out.training_mean}
        for (name, level), opacity in zip(levels.items(), means, strict=True):
            end = np.array([ranges[0, 1], level])
            marks += straight(
                np.full(2, level), ranges, 3.5, dashed=True, opacity=opacity, key=name
            )
            marks.append(Label(as_text(name), end, inwards, MEDIUM, opacity=opacity, key=name))
        return self.plot.panel("forecast", MAIN, marks)


def rivals(longest: float, *errors: tuple[str, float, float]) -> Panel:
    """A bar for each name and RMSE, with its opacity."""

    def marks() -> Iterator[Mark]:
        yield AxisTitle(as_text("RMSE on the later cars"), True, role="muted", opacity=errors[0][2])
        for row, (name, error, opacity) in enumerate(errors):
            start, end = np.array([[0, -row], [error, -row]])
            yield Patch(bar(0, error, -row), role="residual", opacity=0.85 * opacity, key=name)
            yield Tag(as_text(name), start, LEFT, 32.0, opacity=opacity)
            yield Tag(ERROR(error), end, RIGHT, 36.0, opacity=opacity, key=name)

    view = FlatView(np.array([[0, longest], [0.5 - len(errors), 0.5]]), (250.0, 48.0, 84.0, 40.0))
    return Panel("rivals", SIDE, view, list(marks()))
