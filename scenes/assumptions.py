"""Break each assumption in turn: where it shows, and what it does to the 95% interval."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from geometry import Data
from geometry.arrays import length
from geometry.simulation import Simulation
from geometry.violations import (
    ERROR_CORRELATION,
    FAN_RATIO,
    QUIET,
    AlteredErrors,
    SecondColumn,
    Violation,
)
from scenes.stage import (
    Picture,
    StagedScene,
    Step,
    Storyboard,
    early,
    late,
    move,
    pause,
    step,
    text,
)
from scenes.stage.digits import Digits
from scenes.stage.frame import Panel
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scoreboard import scoreboard
from scenes.stage.panels.simulated import PERCENT, SimulationWording
from scenes.stage.panels.symptoms import Columns, Quantiles, Residuals, Scatter, Slopes
from scenes.stage.text import unbroken

DRAWS = 2000
# No pattern shows in fewer rows than the first, and more than the last only crowd the plots.
FEWEST_ROWS, REPEATED_TO, MOST_ROWS = 20, 60, 600
# Chance alone does not take so many honest intervals below this percentage.
HARMED = 93.0


class Case(NamedTuple):
    name: str
    label: str
    violation: Violation
    view: Callable[[Violation, float, float], Panel]
    """Where it shows, given its amount and an opacity."""
    change: str
    """For the data line."""
    caption: str
    """With {held} for the coverage, and {still} for whether it is harmed."""
    notes: str


@dataclass(frozen=True)
class Pose:
    """Which case is on show, how much of it, and how far each part has appeared."""

    case: float = 0
    """Between two cases the sample is healthy, and one view hands over to the next."""
    amount: float = 0
    points: float = 0
    scattered: float = 0
    fit: float = 0
    aside: float = 0
    view: float = 0
    counted: float = 0
    scored: float = 0


class Assumptions(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        count = len(data.y)
        rows = min(count, MOST_ROWS) if count >= FEWEST_ROWS else count * -(-REPEATED_TO // count)
        simulation = Simulation.like(data, rows, DRAWS).centred()
        words, cases = SimulationWording(simulation), list(cases_of(simulation))
        notices = list(words.notices)
        if all(case.name != "curve" for case in cases):
            notices.append(f"The curve is left out: {words.predictor} has only two values.")
        title, draw = "What each assumption is for", Drawing(simulation, cases)
        return Storyboard(title, words.data_line, draw, Pose(), steps(words, cases), notices)


def cases_of(simulation: Simulation) -> Iterator[Case]:
    healthy, second = AlteredErrors.healthy(simulation), SecondColumn(simulation)
    fan, waves = AlteredErrors.fanned(simulation), AlteredErrors.dependent(simulation)
    tails, quiet = AlteredErrors.heavy_tailed(simulation), AlteredErrors.quiet(simulation)
    curves = [AlteredErrors.curved(simulation)] if len(np.unique(simulation.x)) > 2 else []
    residuals = Residuals(simulation, [healthy, fan, waves, *curves])
    yield Case(
        "healthy",
        "healthy",
        healthy,
        residuals,
        "",
        "A healthy sample: a straight line, plus independent normal errors of one spread.",
        "We keep the real x, take the fitted line as the truth, and simulate the errors. This is "
        "how things look when every assumption holds: a level, even band of residuals.",
    )
    yield Case(
        "coverage",
        "healthy",
        healthy,
        Slopes(healthy),
        "",
        f"Draw it {DRAWS:,} times, and {{held}} of the 95% intervals hold the true slope.",
        "Each draw gives one dot in the cloud, and one interval. Since we know the truth, we can "
        "count how often the interval holds it. That share is called the coverage.",
    )
    for curve in curves:
        yield Case(
            "curve",
            "curve",
            curve,
            residuals,
            "plus a parabola",
            "A curve's slope changes with $x$: the line's interval holds it at {held} of the rows.",
            "Let the truth bend. The residuals are still perpendicular to the columns, but their "
            "local mean is not zero. Now there is no one true slope. The fit still finds the "
            "closest straight line, so we ask at how many rows its interval holds the slope that "
            "the curve has there. More data would only narrow the interval, and make that fewer.",
        )
    yield Case(
        "fan",
        "fan",
        fan,
        residuals,
        f"spread grows {FAN_RATIO}-fold",
        "The errors fan out toward the high-leverage end: {still} {held} of the intervals hold.",
        "Now the errors are largest at the end where points pull hardest on the line. The fit is "
        "still right on average. But the formula assumes one spread for all, so the more lopsided "
        "x is, the more it understates how the slope varies.",
    )
    yield Case(
        "dependence",
        "dependence",
        waves,
        residuals,
        f"neighbours correlate at {ERROR_CORRELATION}",
        "Errors that follow one another make waves: {still} {held} of the intervals hold.",
        "Let each error keep most of the one before it. Neighbours now repeat each other, so "
        "there is far less information than the count of rows suggests. The slope varies much "
        "more from draw to draw, and the formula does not notice.",
    )
    yield Case(
        "tails",
        "heavy tails",
        tails,
        Quantiles(tails),
        "with heavy tails",
        "Heavy tails curl the ends of the Q–Q plot: {still} {held} of the intervals hold.",
        "Keep the variance, but make a few errors huge. The quantile plot shows it at once. Yet "
        "the slope is a weighted sum of many errors, and unless a few rows dominate, such a sum is "
        "nearly normal anyway.",
    )
    yield Case(
        "collinear",
        "collinear",
        second,
        Slopes(second),
        "plus a column of no effect",
        "A column near $x$ stretches the cloud, not $r$: the intervals widen, and {held} hold.",
        "Add a simulated column that has no effect, and swing it toward x. The column space stays "
        "put, so the residuals do not move at all. The two coefficients trade off along a long "
        "valley. The standard error knows it, so the intervals are wide, and honest.",
    )
    yield Case(
        "normal-errors",
        "less noise",
        quiet,
        Quantiles(quiet, with_y=True),
        f"errors scaled by {QUIET}",
        "With less noise $y$ may stray from normal, at no cost: only the errors need be normal.",
        "Last, break nothing, and only turn the noise down. Y takes on more of the shape of x, and "
        "its quantile plot may bend as it likes. The residuals are as normal as before, and the "
        "intervals hold exactly as often. The bars gather what each change did to the coverage.",
    )


def steps(words: SimulationWording, cases: list[Case]) -> Iterator[Step]:
    for index, case in enumerate(cases):
        if index == 0:
            moves = [move(0.8, points=1), move(1.2, scattered=1), move(0.6, fit=1), pause(0.8)]
            moves += [move(1.2, aside=1), move(0.8, view=1), pause(1.0)]
        elif index == 1:
            moves = [move(1.6, case=1), pause(1.0), move(0.8, counted=1), pause(2.0)]
        else:
            moves = [move(1.0, amount=0)] * (index > 2)
            moves += [move(0.2 if case.view is cases[index - 1].view else 1.4, case=index)]
            moves += [pause(0.6), move(3.0, amount=1), pause(2.0)]
            moves += [move(1.4, scored=1), pause(2.0)] * (case is cases[-1])
        held = case.violation.coverage(1)
        caption = text(case.caption, held=PERCENT(held), still="only" if held < HARMED else "still")
        data_line = text("  ·  ").join([words.data_line, unbroken(case.change)])
        yield step(case.name, caption, *moves, notes=case.notes, data_line=data_line)


class Drawing:
    def __init__(self, simulation: Simulation, cases: list[Case]) -> None:
        self.simulation, self.cases = simulation, cases
        self.scatter = Scatter(simulation, [case.violation for case in cases])
        self.columns = Columns(SecondColumn(simulation), self.scatter.plot.plot.across)
        self.coverages = {case.label: case.violation.coverage(1) for case in cases}
        self.readouts = Readouts([simulation.estimates.numbers(simulation.sigma)])
        scale = length(simulation.space.X) * simulation.sigma
        self.overlap = Digits.resolving(scale / 1e6, scale)

    def __call__(self, pose: Pose) -> Picture:
        index, amount, X = round(pose.case), pose.amount, self.simulation.space.X
        case, other = self.cases[index], self.cases[index + int(np.sign(pose.case - index))]
        violation, settled = case.violation, 1 - 2 * abs(pose.case - index)
        main = case.view(violation, amount, pose.view * (1 if case.view is other.view else settled))
        shown = pose.points * (1 if type(violation) is type(other.violation) else settled)
        if isinstance(violation, SecondColumn):
            side, X = (
                self.columns.panel(amount, shown),
                np.column_stack([X, violation.column(amount)]),
            )
        elif pose.scored > 0.5:
            side = scoreboard(self.coverages, late(pose.scored))
        else:
            shown *= early(pose.scored)
            side = self.scatter.panel(violation, amount, shown, pose.scattered, pose.fit)

        sample, estimates = violation.sample(amount), violation.estimates(amount)
        numbers = sample.numbers | estimates.numbers(estimates.typical_sigma)
        numbers |= {"Xt_r": X.T @ sample.residual, "overlap": length(X.T @ sample.residual)}
        numbers["slope_coverage"] = violation.coverage(amount)
        rows = [
            Row(0, "$‖Xᵀr‖$", "overlap", pose.view, digits=self.overlap),
            Row(1, "SD of the $β̂₁$", "slope_spread", pose.counted, like="slope_error"),
            Row(2, "SE, by formula", "slope_error", pose.counted),
            Row(3, "hold the true slope", "slope_coverage", pose.counted, digits=PERCENT),
        ]
        panels = [
            main,
            replace(side, travelled=1 - pose.aside),
            self.readouts.panel(numbers, *rows),
        ]
        return Picture(None, numbers, panels, subject=(self.simulation, self.cases, pose))
