"""Break each assumption in turn: where it shows, and what it does to the 95% interval."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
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
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.scoreboard import Scoreboard
from scenes.stage.panels.simulated import PERCENT, SimulationWording
from scenes.stage.panels.symptoms import COVERAGE, Symptoms, spotlit
from scenes.stage.text import unbroken

DRAWS = 2000
# No pattern shows in fewer rows than the first, and more than the last only crowd the plots.
FEWEST_ROWS, REPEATED_TO, MOST_ROWS = 20, 60, 600


class Case(NamedTuple):
    name: str
    label: str
    violation: Violation
    seen_in: str
    """The name of a panel."""
    change: str
    """For the data line."""
    caption: str
    """With {slope} and {height} for the coverages."""
    notes: str


@dataclass(frozen=True)
class Pose:
    """Which case is on show, and how far each part has appeared, from 0 to 1.

    The panels are `prepared` for a case, with wider axes or another plot, before any `amount`.
    """

    case: int = 0
    amount: float = 0
    prepared: float = 0
    spotlight: float = 0
    scored: float = 0
    points: float = 0
    scattered: float = 0
    fit: float = 0
    aside: float = 0
    residuals: float = 0
    quantiles: float = 0
    cloud: float = 0


class Assumptions(StagedScene):
    data = "mpg"

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        count = len(data.y)
        rows = min(count, MOST_ROWS) if count >= FEWEST_ROWS else count * -(-REPEATED_TO // count)
        simulation = Simulation.like(data, rows, DRAWS).centred()
        words, cases = SimulationWording(simulation), list(cases_of(simulation))
        notices = list(words.notices)
        if len(np.unique(simulation.x)) < 3:
            del cases[0]
            notices.append(f"The curve is left out: {words.predictor} has only two values.")
        coverages = {"healthy": simulation.estimates.coverage[1]}
        coverages |= {case.label: case.violation.estimates(1).coverage[1] for case in cases}
        symptoms = Symptoms(simulation, [case.violation for case in cases])
        readouts = Readouts([simulation.estimates.numbers(simulation.sigma)])
        parts = cases, symptoms, Scoreboard(coverages, DRAWS, COVERAGE), readouts
        title = "What each assumption is for"
        return Storyboard(
            title, words.data_line, partial(draw, *parts), Pose(), steps(words, cases), notices
        )


def cases_of(simulation: Simulation) -> Iterator[Case]:
    yield Case(
        "curve",
        "curve",
        AlteredErrors.curved(simulation),
        "residuals",
        "plus a parabola about the mean",
        "A curve bends the residuals: {height} of the intervals hold $β₀$, and {slope} hold $β₁$.",
        "Let the truth bend. The residuals are still perpendicular to the columns, as they always "
        "are, but their local mean is not zero. The whole cloud moves off the truth, which here is "
        "the height and slope of the curve at the mean of x. More data would not bring it back.",
    )
    yield Case(
        "fan",
        "fan",
        AlteredErrors.fanned(simulation),
        "residuals",
        f"spread grows {FAN_RATIO}-fold",
        "The errors fan out toward the high-leverage end: {slope} of the intervals hold the slope.",
        "Now the errors are largest at the end where points pull hardest on the line. The fit is "
        "still right on average. But the formula assumes one spread for all, so the more lopsided "
        "x is, the more it understates how the slope varies.",
    )
    yield Case(
        "dependence",
        "dependence",
        AlteredErrors.dependent(simulation),
        "residuals",
        f"neighbours correlate at {ERROR_CORRELATION}",
        "Errors that follow one another make waves: {slope} of the intervals hold the slope.",
        "Let each error keep most of the one before it. Neighbours now repeat each other, so "
        "there is far less information than the count of rows suggests. The cloud swells, and the "
        "formula does not notice.",
    )
    yield Case(
        "tails",
        "heavy tails",
        AlteredErrors.heavy_tailed(simulation),
        "qq",
        "with heavy tails",
        "Heavy tails curl the ends of the Q–Q plot, yet {slope} of the intervals hold the slope.",
        "Keep the variance, but make a few errors huge. The quantile plot shows it at once. Yet "
        "the slope is a weighted sum of many errors, and unless a few rows dominate, such a sum is "
        "nearly normal anyway.",
    )
    yield Case(
        "collinear",
        "collinear",
        SecondColumn(simulation),
        "cloud",
        "plus a column of no effect",
        "A second column near $x$ shows only in the cloud: the intervals widen, and {slope} hold.",
        "Add a simulated column that has no effect, and swing it toward x. The column space stays "
        "put, so the residuals do not move at all. The two coefficients trade off along a long "
        "valley. The standard error knows it, so the intervals are wide, and honest.",
    )
    yield Case(
        "normal-errors",
        "less noise",
        AlteredErrors.quiet(simulation),
        "qq-of-y",
        f"errors scaled by {QUIET}",
        "With less noise, $y$ takes the shape of $x$: the errors are assumed normal, not $y$.",
        "Last, break nothing, and only turn the noise down. Y takes on whatever shape x has, and "
        "its quantile plot may bend as it likes. The residuals are as normal as before, and the "
        "intervals hold exactly as often.",
    )


def steps(words: SimulationWording, cases: list[Case]) -> Iterator[Step]:
    held = PERCENT(words.simulation.estimates.coverage[1])
    yield step(
        "healthy",
        "A healthy sample: a straight line, plus independent normal errors of one spread.",
        move(0.8, points=1),
        move(1.2, scattered=1),
        move(0.6, fit=1),
        pause(0.6),
        move(1.2, aside=1),
        move(0.6, residuals=1),
        pause(0.8),
        move(0.6, quantiles=1),
        pause(1.0),
        notes="We keep the real x, take the fitted line as the truth, and simulate the errors. "
        "This is how things look when every assumption holds: a level, even band of residuals, and "
        "a straight quantile plot.",
    )
    yield step(
        "coverage",
        f"Draw it {DRAWS:,} times, and {held} of the 95% intervals hold the true slope.",
        move(0.8, cloud=1),
        pause(1.6),
        move(0.8, scored=1),
        pause(1.0),
        notes="Each draw gives one dot in the cloud, and one interval. Since we know the truth, we "
        "can count how often the interval holds it. That share is called the coverage.",
    )
    for index, case in enumerate(cases):
        height, slope = map(PERCENT, case.violation.estimates(1).coverage[:2])
        yield step(
            case.name,
            text(case.caption, height=height, slope=slope),
            *[move(1.0, amount=0, spotlight=0), move(0.8, prepared=0)] * (index > 0),
            move(0.8, case=lambda _, index=index: index, prepared=1),
            move(2.0, amount=1),
            move(0.6, spotlight=1),
            pause(0.8),
            move(0.6, scored=index + 2),
            pause(1.6),
            notes=case.notes,
            data_line=words.data_line + "  ·  " + unbroken(case.change),
        )


def draw(
    cases: list[Case], symptoms: Symptoms, board: Scoreboard, readouts: Readouts, pose: Pose
) -> Picture:
    simulation, case, prepared = symptoms.simulation, cases[pose.case], pose.prepared
    violation, sample = case.violation, case.violation.sample(pose.amount)
    added, swapped, joined = (
        prepared * (case.name == name) for name in ("collinear", "normal-errors", "dependence")
    )
    estimates, X = simulation.estimates, simulation.space.X
    if isinstance(violation, SecondColumn) and added > 0.5:
        first = symptoms.columns(violation, pose.amount, late(added))
        X = np.column_stack([X, violation.column(pose.amount)])
    else:
        shown = pose.points * early(added)
        first = symptoms.sample(sample, shown, pose.scattered, pose.fit, 1 - pose.aside)
    if prepared > 0.5:
        estimates = violation.estimates(pose.amount)
    panels = [
        first,
        symptoms.quantiles_of_y(sample, late(swapped))
        if swapped > 0.5
        else symptoms.residuals(sample, pose.residuals * early(swapped), joined),
        symptoms.quantiles(sample, pose.quantiles),
        symptoms.cloud(violation, estimates, pose.cloud, prepared),
    ]
    words = "may bend" if swapped else "shows here"
    panels = [spotlit(each, words, pose.spotlight * (each.name == case.seen_in)) for each in panels]

    numbers = sample.numbers | estimates.numbers(estimates.typical_sigma)
    numbers |= {"Xt_r": X.T @ sample.residual, "overlap": length(X.T @ sample.residual)}
    scale, held = length(simulation.space.X) * simulation.sigma, f"of {DRAWS:,}, hold"
    rows = [
        Row(0, "SD of the $β̂₁$", "slope_spread", pose.cloud, like="slope_error"),
        Row(1, "SE, by formula", "slope_error", pose.cloud),
        Row(2, f"{held} $β₁$", "slope_coverage", pose.cloud, digits=PERCENT),
        Row(3, f"{held} $β₀$", "intercept_coverage", pose.cloud, digits=PERCENT),
        Row(4, "$‖Xᵀr‖$", "overlap", pose.residuals, digits=Digits.resolving(scale / 1e6, scale)),
    ]
    panels += [board.panel(pose.scored), readouts.panel(numbers, *rows)]
    return Picture(None, numbers, panels, subject=(simulation, cases, pose))
