"""What the screen says of a simulation, and one of its samples among the lines of many."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from geometry.arrays import Array, length
from geometry.simulation import Sample, Simulation
from scenes.stage.cropping import clipped
from scenes.stage.digits import Digits, number
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label
from scenes.stage.marks import Dots, Line, Mark
from scenes.stage.page import Place
from scenes.stage.panels.plot import ABOVE, RIGHT, Axis, Plot, dot_radius, straight
from scenes.stage.shapes import Shape, Stroke
from scenes.stage.text import Text, as_text, maths, text, unbroken
from scenes.stage.views import Lens
from scenes.stage.wording import Wording

# The truth is in ink, since the colour of the fit is for what is estimated.
TRUTH = maths(r"\beta", "β", "ink")
ERRORS = maths(r"\varepsilon", "ε", "y")
PERCENT, COUNT = Digits(1, unit="%"), Digits(0, grouped=True)


@dataclass(frozen=True, eq=False)
class Crosses(Dots):
    """Points that are told from dots without colour."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        arms = self.radius * np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])
        strokes = lens(self.points).reshape(-1, 1, 1, 2) + arms
        yield Stroke(strokes.reshape(-1, 2, 2), self.role, self.opacity, 0.5 * self.radius)


class SimulationWording:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        words = Wording(simulation.source)
        self.predictor, self.response = words.predictor, words.response
        self.outcome = text("$y$") if self.response == "y" else as_text(self.response)

    @cached_property
    def data_line(self) -> Text:
        simulation = self.simulation
        (intercept, slope), x = simulation.beta, self.predictor
        # The mean of a centred column is only rounding.
        if abs(simulation.centre) > 1e-6 * np.ptp(simulation.x):
            centre = number(abs(simulation.centre), within=float(np.ptp(simulation.x)) / 100)
            x = as_text("(") + x + (" − " if simulation.centre > 0 else " + ") + centre + ")"
        model = text(
            "simulated: {y} = {intercept} {sign} {slope} · {x} + {errors}, with $σ$ = {sigma}",
            y=self.outcome,
            intercept=number(intercept, within=simulation.sigma),
            sign="−" if slope < 0 else "+",
            slope=number(abs(slope), within=simulation.sigma / length(simulation.space.X[:, 1])),
            x=x,
            errors=ERRORS,
            sigma=number(simulation.sigma),
        )
        used, count = len(simulation.x), len(simulation.source.y)
        rows = f"{used} of {count:,} rows" if used < count else f"{used} rows"
        rows += f", by repeating {count}" * (used > count)
        return as_text("  ·  ").join([model, unbroken(rows), unbroken(f"seed {simulation.seed}")])

    @property
    def notices(self) -> Iterator[str]:
        source, used = self.simulation.source, len(self.simulation.x)
        if source.kind == "adjusted":
            yield (
                f"The simulation has {self.predictor} as its one predictor, with the slope that it "
                "has in the full model. Choose another with --focus."
            )
        if used < len(source.y):
            yield (
                f"The simulation uses {used} of the {len(source.y):,} values of {self.predictor}, "
                "evenly spaced by rank, so its standard errors are not those of the table."
            )
        if used > len(source.y):
            yield f"The simulation repeats the table's {len(source.y)} rows to make {used}."
        if not source.has_intercept:
            yield "The simulated fits have an intercept, whose true value is 0."
        if source.data.fit.is_exact:
            yield f"The fit is exact, so the errors are given σ = {number(self.simulation.sigma)}."


class SamplePlot:
    """The points of one draw, with the true line and the fitted one."""

    def __init__(self, simulation: Simulation, visited: Iterable[Sample], place: Place) -> None:
        self.simulation, self.place, words = simulation, place, SimulationWording(simulation)
        truth = simulation.heights(simulation.beta, simulation.x)
        heights = Axis.around(words.outcome, [truth, *(sample.y for sample in visited)])
        self.plot = Plot(Axis.around(words.predictor, simulation.x, 0.05, 12), heights)
        self.ranges = self.plot.ranges

    def panel(
        self, marks: Iterable[Mark], shown: float, notes: Sequence[Note] = (), enlarged: float = 0
    ) -> Panel:
        panel = self.plot.panel("scatter", self.place, marks, notes, shown=shown)
        return replace(panel, travelled=enlarged)

    def points(self, sample: Sample, opacity: float, scattered: float = 1) -> Dots:
        """Until they are `scattered`, they are on their way from the true line."""
        points = np.column_stack([self.simulation.x, sample.y - (1 - scattered) * sample.errors])
        points, key = np.clip(points, *self.ranges.T), "points" if scattered == 1 else None
        return Dots(points, dot_radius(len(points)), role="y", opacity=opacity, key=key)

    def errors(self, sample: Sample, grown: float, opacity: float) -> Line:
        feet = sample.y - sample.errors
        stems = self._stems(feet, feet + grown * sample.errors)
        return Line(stems, 5.0, role="y", opacity=opacity, key="errors" if grown == 1 else None)

    def residuals(self, sample: Sample, opacity: float) -> Line:
        stems = self._stems(sample.fitted, sample.y)
        return Line(stems, 5.0, role="residual", opacity=opacity, key="residuals")

    def true_line(self, opacity: float) -> Sequence[Mark]:
        heights = self.simulation.heights(self.simulation.beta, self.ranges[0])
        return straight(heights, self.ranges, 4.0, dashed=True, opacity=opacity, key="true line")

    def fitted_line(self, sample: Sample, opacity: float) -> Sequence[Mark]:
        heights = self.simulation.heights(sample.beta, self.ranges[0])
        return straight(heights, self.ranges, 6.0, role="fit", opacity=opacity, key="line")

    def fan(self, count: float, opacity: float) -> Iterator[Mark]:
        """The lines fitted to the first draws."""
        simulation = self.simulation
        for draws, share in arriving(count):
            heights = simulation.heights(simulation.estimates.beta[draws], self.ranges[0])
            ends = np.stack(np.broadcast_arrays(self.ranges[0], heights), axis=-1)
            lines = clipped(ends, *self.ranges.T)
            yield Line(lines, 1.6, role="fit", opacity=0.4 * share * opacity, key="fan")

    def names(self, sample: Sample, truth: float, errors: float) -> Iterator[Mark]:
        """Of the true line, and of the largest error."""
        x, heights, size = self.simulation.x, sample.y - sample.errors, MEDIUM + 6
        end = np.array([x[-1], heights[-1]])
        yield Label(text("true line"), end, ABOVE, size, opacity=truth, key="true line")
        middle = np.column_stack([x, heights + sample.errors / 2])[np.abs(sample.errors).argmax()]
        yield Label(ERRORS, middle, RIGHT, opacity=errors, key="one error")

    def _stems(self, feet: Array, heads: Array) -> Array:
        ends = np.broadcast_arrays(self.simulation.x[:, None], np.column_stack([feet, heads]))
        return np.clip(np.stack(ends, axis=-1), *self.ranges.T)


def arriving(count: float) -> Iterator[tuple[slice, float]]:
    """The draws that have been counted, and the newest as it fades in, each with its opacity."""
    counted = round(count)
    if counted > 1:
        yield slice(counted - 1), 1.0
    if counted:
        yield slice(counted - 1, counted), min(1.0, 2 * (count - counted) + 1)
