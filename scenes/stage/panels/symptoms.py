"""The places where a violation may show: the residuals, their Q–Q plot and the cloud of β̂."""

from collections.abc import Sequence

import numpy as np

from geometry.arrays import Array, unit
from geometry.diagnostics import Smoother, normal_scores, quartile_line
from geometry.simulation import Simulation
from geometry.violations import AlteredErrors, SecondColumn, Violation
from scenes.stage.digits import Digits
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Patch
from scenes.stage.page import MAIN, SIDE
from scenes.stage.panels.cloud import cloud_plot
from scenes.stage.panels.plot import ABOVE, DOWN, LEFT, Axis, Plot, dot_radius, straight
from scenes.stage.panels.qq_plot import normal_line, quantile_axis
from scenes.stage.panels.residual_plot import residual_axis, spread_band, trend_curve, zero_line
from scenes.stage.panels.simulated import Crosses, SamplePlot, SimulationWording
from scenes.stage.text import as_text, maths, text

MOST_DOTS = 400
SECOND_COLUMN = as_text("second column ") + maths("x_2", "x₂", "column")
SECOND_COEFFICIENT = as_text("second column's ") + maths(r"\beta_2", "β₂", "fit")


class Scatter:
    """The first draw, on axes that hold every one of the violations."""

    def __init__(self, simulation: Simulation, violations: Sequence[Violation]) -> None:
        self.x = simulation.x
        self.plot = SamplePlot(simulation, [each.sample(1) for each in violations], SIDE)

    def panel(
        self, violation: AlteredErrors, amount: float, shown: float, scattered: float, fit: float
    ) -> Panel:
        sample, plot = violation.sample(amount), self.plot
        truth = np.clip(np.column_stack([self.x, violation.means(amount)]), *plot.ranges.T)
        marks = [
            plot.points(sample, shown, scattered),
            *plot.fitted_line(sample, shown * fit),
            Line(truth, 2.5, opacity=shown, key="truth"),
        ]
        return plot.panel(marks, shown, [Note(as_text("thin line: the truth"), shown)])


class Columns:
    """The second column against the first."""

    def __init__(self, second: SecondColumn, across: Axis) -> None:
        self.second = second
        self.plot = Plot(across, Axis.around(SECOND_COLUMN, [second.column(0), second.column(1)]))

    def panel(self, amount: float, shown: float) -> Panel:
        points = np.column_stack([self.second.simulation.x, self.second.column(amount)])
        dots = Dots(points, dot_radius(len(points)), role="column", opacity=shown, key="points")
        note = Note(as_text("correlation ") + Digits(2)(self.second.correlation(amount)), shown)
        return self.plot.panel("columns", SIDE, [dots], [note], shown=shown)


class Residuals:
    def __init__(self, simulation: Simulation, violations: Sequence[Violation]) -> None:
        self.x, self.smoother = simulation.x, Smoother.along(simulation.x)
        across = Axis.around(SimulationWording(simulation).predictor, self.x, 0.05, 26)
        self.plot = Plot(across, residual_axis([each.sample(1).residual for each in violations]))

    def __call__(self, violation: Violation, amount: float, shown: float) -> Panel:
        """Dependent neighbours are joined, and the smoother leaves: it is too stiff for them."""
        r, ranges = violation.sample(amount).residual, self.plot.ranges
        joined = shown * amount * (isinstance(violation, AlteredErrors) and violation.is_serial)
        points, trend, smoothed = np.column_stack([self.x, r]), self.smoother(r), shown - joined
        marks = [
            *spread_band(trend, ranges, smoothed),
            zero_line(ranges, shown),
            Dots(points, 1.4 * dot_radius(len(r)), role="residual", opacity=shown, key="points"),
            *trend_curve(trend, ranges, smoothed),
            Line(points, 2.0, role="residual", opacity=0.8 * joined, key="neighbours"),
        ]
        note = Note(as_text("curve and band: local mean ± 1 SD"), smoothed)
        return self.plot.panel("residuals", MAIN, marks, [note], shown=shown)


class Quantiles:
    """Of the residuals, and perhaps of y beside them, each over its standard deviation."""

    def __init__(self, violation: Violation, with_y: bool = False) -> None:
        samples, self.with_y = [violation.sample(0), violation.sample(1)], with_y
        held = [each.scaled_residual for each in samples]
        held += [self._standardised(each.y) for each in samples] * with_y
        title = "Q–Q plot of $y$ and $r$, in SDs" if with_y else "Q–Q plot of $r$, in SDs"
        self.plot = Plot(quantile_axis(len(held[0])), residual_axis(held, text(title)))

    def __call__(self, violation: Violation, amount: float, shown: float) -> Panel:
        sample = violation.sample(amount)
        r, y = (
            np.column_stack([normal_scores(values), values])
            for values in (sample.scaled_residual, self._standardised(sample.y))
        )
        radius, named = 1.4 * dot_radius(len(r)), shown * self.with_y
        marks = [
            Dots(r, radius, role="residual", opacity=shown, key="points"),
            Dots(y, radius, role="y", opacity=named, key="y"),
            *normal_line(quartile_line(r[:, 1]), self.plot.ranges, shown),
            Label(text("$y$"), y.max(axis=0), DOWN, opacity=named, key="y"),
            Label(text("$r$"), r.max(axis=0), LEFT, opacity=named, key="r"),
        ]
        note = Note(text("dashes: where normal values of $r$ would lie"), shown)
        return self.plot.panel("qq", MAIN, marks, [note], shown=shown)

    @staticmethod
    def _standardised(y: Array) -> Array:
        return unit(y - y.mean()) * np.sqrt(len(y) - 1)


class Slopes:
    """The cloud of β̂: the slope, against a second column's coefficient or else the intercept."""

    def __init__(self, violation: Violation) -> None:
        is_paired = isinstance(violation, SecondColumn)
        self.pair = [2 * is_paired, 1]
        held = [violation.estimates(amount).beta[:MOST_DOTS, self.pair] for amount in (0, 1)]
        title = SECOND_COEFFICIENT if is_paired else None
        self.plot = cloud_plot(violation.simulation, np.vstack(held), title)

    def __call__(self, violation: Violation, amount: float, shown: float) -> Panel:
        estimates, ranges = violation.estimates(amount), self.plot.ranges
        points, holds = estimates.beta[:MOST_DOTS, self.pair], estimates.holds[:MOST_DOTS, 1]
        truth, reach = estimates.truth[1], estimates.margins[:, 1].mean()
        band = np.column_stack([ranges[0, [0, 1, 1, 0]], truth + reach * np.array([-1, -1, 1, 1])])
        end = np.array([ranges[0, 1], truth])
        marks = [
            Patch(band, role="fit", opacity=0.12 * shown, key="band"),
            Dots(points[holds], 4.5, role="fit", opacity=shown, key="hold"),
            Crosses(points[~holds], 8.0, role="residual", opacity=shown, key="miss"),
            *straight(np.full(2, truth), ranges, 3.5, dashed=True, opacity=shown, key="true line"),
            Label(text("true slope"), end, ABOVE, MEDIUM, opacity=shown, key="true slope"),
        ]
        notes = [
            Note(text(f"$β̂$ of the first {MOST_DOTS} draws; × its interval misses"), shown),
            Note(as_text("band: an interval's mean width"), shown),
        ]
        return self.plot.panel("cloud", MAIN, marks, notes, shown=shown)
