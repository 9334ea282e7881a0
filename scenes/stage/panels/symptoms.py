"""The places where a violation may show: the sample, its residuals and the cloud of β̂."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array
from geometry.intervals import JOINT_RADIUS, Estimates
from geometry.simulation import Sample, Simulation
from geometry.violations import SecondColumn, Violation
from scenes.stage.digits import Digits
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import Tag
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import SIDE, Place
from scenes.stage.panels.cloud import Cloud, cloud_plot
from scenes.stage.panels.plot import RIGHT, TITLE_SIZE, Axis, Plot, dot_radius
from scenes.stage.panels.qq_plot import QQPlot
from scenes.stage.panels.residual_plot import ResidualPlot, residual_axis
from scenes.stage.panels.simulated import Crosses, SamplePlot, SimulationWording
from scenes.stage.shapes import Box, Shape, Stroke, Words
from scenes.stage.text import Text, as_text, maths, text
from scenes.stage.tween import early, late
from scenes.stage.typeset import typeset
from scenes.stage.views import Lens

SAMPLE, RESIDUALS, COVERAGE, QUANTILES = (
    Place("main", Box(left, top, left + 0.47, top + 0.49))
    for top in (0, 0.51)
    for left in (0, 0.515)
)
MOST_DOTS, TICK_ROOM = 200, 11
SECOND_COEFFICIENT = as_text("second column's ") + maths(r"\beta_2", "β₂", "fit")


@dataclass(frozen=True, eq=False)
class Remark(Mark):
    """Words over a plot's top right corner."""

    text: Text

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        left = lens.box.right - TITLE_SIZE * typeset(self.text).width
        yield Words(self.text, left, lens.box.top - 18, TITLE_SIZE, self.role, self.opacity)


@dataclass(frozen=True, eq=False)
class Spotlight(Remark):
    """With a frame round the plot."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        corners = np.array(lens.box)[[[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
        yield Stroke(corners[None], self.role, self.opacity, 5.0)
        yield from super().shapes(lens)


def spotlit(panel: Panel, words: str, opacity: float) -> Panel:
    return replace(panel, marks=[*panel.marks, Spotlight(as_text(words), opacity=opacity)])


class Symptoms:
    """The axes hold every one of the violations."""

    def __init__(self, simulation: Simulation, violations: Sequence[Violation]) -> None:
        self.simulation, words = simulation, SimulationWording(simulation)
        x, samples = simulation.x, [each.sample(amount) for each in violations for amount in (0, 1)]
        self.scatter = SamplePlot(simulation, samples, SAMPLE)
        upright = residual_axis([each.residual for each in samples], small=True)
        self._residuals = ResidualPlot(x, words.predictor, upright, small=True)
        scaled = max(np.abs(each.scaled_residual).max() for each in samples) * np.array([-1, 1])
        self._qq = QQPlot(len(x), residual_axis(scaled, text("Q–Q: $r/s$"), True), True)
        healthy = simulation.between_draws(0)
        heights = Axis.around(text("Q–Q: $y$"), [healthy.y, healthy.y - healthy.errors])
        self._qq_of_y = QQPlot(len(x), heights, small=True)
        self._healthy = cloud_plot(simulation, _extent(simulation.estimates, 1.35), room=TICK_ROOM)
        self._wide = {each: self._plot_for(each) for each in violations}
        pairs = [v.column(a) for v in violations if isinstance(v, SecondColumn) for a in (0, 1)]
        self._columns = Plot(
            self.scatter.plot.across, residual_axis(pairs, maths("x_2", "x₂", "column"), True)
        )

    def sample(
        self, sample: Sample, shown: float, scattered: float, fit: float, enlarged: float
    ) -> Panel:
        scatter = self.scatter
        marks = [
            scatter.points(sample, shown, scattered),
            *scatter.fitted_line(sample, shown * fit),
        ]
        return scatter.panel(marks, shown, enlarged=enlarged)

    def columns(self, second: SecondColumn, amount: float, shown: float) -> Panel:
        points = np.column_stack([self.simulation.x, second.column(amount)])
        dots = Dots(points, dot_radius(len(points)), role="column", opacity=shown, key="points")
        value = as_text("correlation ") + Digits(2)(second.correlation(amount))
        remark = Remark(value, opacity=shown, key="correlation")
        return self._columns.panel("columns", SAMPLE, [dots, remark], shown=shown)

    def residuals(self, sample: Sample, shown: float, joined: float) -> Panel:
        """As neighbours are `joined`, the smoother leaves: it is too stiff to follow them."""
        r, smoothed = sample.residual, 1 - joined
        points = np.column_stack([self.simulation.x, r])
        path = Line(points, 1.6, role="residual", opacity=0.8 * shown * joined, key="neighbours")
        return self._residuals.panel(
            r, path, place=RESIDUALS, shown=shown, smoothed=smoothed, banded=smoothed
        )

    def quantiles(self, sample: Sample, shown: float) -> Panel:
        return self._qq.panel(sample.scaled_residual, place=QUANTILES, shown=shown)

    def quantiles_of_y(self, sample: Sample, shown: float) -> Panel:
        panel = self._qq_of_y.panel(sample.y, name="qq-of-y", place=RESIDUALS, shown=shown)
        marks = [replace(m, role="y") if m.key == "points" else m for m in panel.marks]
        return replace(panel, marks=marks)

    def cloud(
        self, violation: Violation, estimates: Estimates, shown: float, widened: float
    ) -> Panel:
        """On axes that are `widened` to hold this violation, or changed to its own pair."""
        cloud, plot, wide = _cloud_of(estimates), self._healthy, self._wide[violation]
        if isinstance(violation, SecondColumn):
            shown *= early(widened) + late(widened)
            plot = wide = wide if widened > 0.5 else plot
        holds = estimates.holds[: len(cloud.points), 1]
        hits = Dots(cloud.points[holds], 3.5, role="fit", opacity=shown, key="hold")
        misses = Crosses(cloud.points[~holds], 4.5, role="residual", opacity=shown, key="miss")
        ellipse = cloud.ellipses(np.array([JOINT_RADIUS * estimates.typical_sigma]))
        marks: list[Mark] = [
            *(each for each in (hits, misses) if len(each.points)),
            Line(ellipse, 3.5, role="column", opacity=shown, key="promised"),
            *cloud.true_point(shown),
        ]
        # The truth is named only once the cloud has left it, and there is room.
        gap = np.abs(cloud.points - cloud.truth) / np.ptp(wide.ranges, axis=1)
        bare = float(np.clip(5 * gap.max(axis=1).min() - 1.5, 0, 1))
        edge = ellipse[0, ellipse[0, :, 0].argmax()]
        marks.append(Tag(as_text("truth"), edge, RIGHT, opacity=shown * bare))
        notes = [
            Note(text(f"$β̂$ of {MOST_DOTS} draws; × misses $β₁$"), shown),
            Note(as_text("ellipse: 95%, by formula"), shown),
        ]
        return plot.panel("cloud", SIDE, marks, notes, shown=shown, becoming=wide, share=widened)

    def _plot_for(self, violation: Violation) -> Plot:
        """The healthy cloud's axes, unless this one outgrows them."""
        held = np.vstack([_extent(violation.estimates(amount)) for amount in (0, 1)])
        if isinstance(violation, SecondColumn):
            return cloud_plot(self.simulation, held, SECOND_COEFFICIENT, TICK_ROOM)
        if np.array_equal(held, np.clip(held, *self._healthy.ranges.T)):
            return self._healthy
        return cloud_plot(self.simulation, held, room=TICK_ROOM)


def _extent(estimates: Estimates, slack: float = 1.0) -> Array:
    return _cloud_of(estimates).extent(slack * JOINT_RADIUS * estimates.typical_sigma)


def _cloud_of(estimates: Estimates) -> Cloud:
    """The slope, against a second column's coefficient or else the intercept."""
    return Cloud(estimates, [2 if len(estimates.truth) > 2 else 0, 1], MOST_DOTS)
