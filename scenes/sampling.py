"""With the truth known, draw y again and again: what β̂, its intervals and s² do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from geometry import Data
from geometry.arrays import angle_between
from geometry.simulation import Sample, Simulation
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, move, pause, step, text
from scenes.stage.frame import Note, Numbers, Panel
from scenes.stage.page import SIDE
from scenes.stage.panels.cloud import BowlFloor
from scenes.stage.panels.directions import Directions
from scenes.stage.panels.error_space import MISS, ErrorSpace
from scenes.stage.panels.ladder import Ladder
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.simulated import COUNT, ERRORS, PERCENT, SamplePlot, SimulationWording

ROWS, DRAWS = 12, 1000
# How many draws are watched one by one, drawn as lines, and drawn as intervals.
WATCHED, LINES, RUNGS = 5, 40, 100
# The line 4 + x/2, missed in a pattern that is perpendicular to the columns and makes s = 2.
_X, _MISSES = np.arange(1.0, ROWS + 1), np.kron([1, 3, 0], [1, -1, -1, 1])
TWELVE_ROWS = Data.of(np.column_stack([np.ones(ROWS), _X]), 4 + _X / 2 + _MISSES)


@dataclass(frozen=True)
class Pose:
    """Which draw is on show, how many are counted, and how far each part has appeared."""

    draw: float = 0
    count: float = 1
    rungs: float = 0
    averaged: float = 1
    truth: float = 0
    points: float = 0
    scattered: float = 0
    aside: float = 0
    space: float = 0
    errors: float = 0
    miss: float = 0
    residual: float = 0
    square: float = 0
    repeated: float = 0
    cloud: float = 0
    bowl: float = 0
    tilt: float = 1
    shadows: float = 0
    ladder: float = 0
    covered: float = 0
    directions: float = 0


class Sampling(StagedScene):
    data = TWELVE_ROWS

    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        simulation = Simulation.like(data, ROWS, DRAWS)
        # Were x nearly parallel to 1, the cloud would be a streak.
        if not 12 < (angle_between(*simulation.space.X.T) or 0) < 168:
            simulation = simulation.centred()
        words = SimulationWording(simulation)
        title, draw = "Every sample gives another fit", Drawing(simulation)
        return Storyboard(title, words.data_line, draw, Pose(), steps(simulation), words.notices)


def steps(simulation: Simulation) -> Iterator[Step]:
    rows, held = len(simulation.x), simulation.estimates.holds[:, 1].sum()
    say = partial(text, e=ERRORS)
    yield step(
        "truth",
        say("Here we know the truth: each $y$ is the true line plus a random error {e}."),
        move(1.0, truth=1),
        move(0.8, points=1),
        pause(0.4),
        move(1.8, scattered=1),
        notes="With real data the true line is hidden. So we simulate: choose a line, and add to "
        "each point an independent normal error, all with the same spread, sigma.",
    )
    yield step(
        "errors",
        say(f"The {rows} errors are one arrow {{e}}, from the true point of the plane to $y$."),
        move(1.2, aside=1),
        move(0.8, space=1),
        move(1.6, errors=1),
        notes="The true line is one point of the column space. The errors carry y away from it, in "
        "a direction that is pure chance and owes nothing to the plane.",
    )
    yield step(
        "split",
        say("The part of {e} in the plane is the fit's error; the rest is $r$, so $r$ is not {e}."),
        move(1.6, miss=1),
        pause(0.8),
        move(1.6, residual=1),
        move(0.6, square=1),
        notes="Least squares cannot tell the part of the errors that lies in the plane from "
        "signal, so the fit takes it up and misses the truth. The residual is what is left. It is "
        "perpendicular to the plane, and shorter than the errors.",
    )
    yield step(
        "again",
        "Draw $y$ again and again: $ŷ$ lands around the truth, and the lines fan out.",
        move(0.6, repeated=1, square=0),
        *(move(1.2, draw=index, count=index + 1) for index in range(1, WATCHED)),
        move(3.0, count=LINES),
        notes="Keep x and the true line, and draw new errors. Each sample has its own fit. None is "
        "right, but they miss to every side alike.",
    )
    yield step(
        "cloud",
        "On the bowl's floor, the $β̂$ gather in a cloud shaped like its level ellipses.",
        move(0.8, space=0),
        move(0.8, cloud=1),
        move(1.0, bowl=1),
        move(4.0, count=lambda share: LINES * (DRAWS / LINES) ** share),
        notes="Each fit is a pair of coefficients, a point on the floor under the bowl. Where the "
        "bowl is steep the data pin the coefficients down, and along its valley they wander.",
    )
    yield step(
        "standard-errors",
        "The cloud's spread along each axis is that coefficient's standard error.",
        move(2.4, tilt=0),
        move(2.0, shadows=1),
        pause(1.0),
        notes="Look from above. The shadow of the inner ellipse reaches one standard error to each "
        "side. The formula gives it from sigma and the columns alone, and it matches the standard "
        "deviation that we measure in the cloud.",
    )
    yield step(
        "intervals",
        f"Each draw gives its own 95% interval, and {held} of the {DRAWS:,} hold the true slope.",
        move(0.8, cloud=0),
        move(0.8, ladder=1),
        move(5.0, rungs=RUNGS),
        move(0.8, covered=1),
        notes="A real study has one sample, and builds its interval from that sample's residuals. "
        "The truth stays still and the intervals jump about. Ninety five percent is how often the "
        "method succeeds, and no sample can tell whether it is one of the misses.",
    )
    yield step(
        "freedom",
        f"Each direction gets $σ²$ on average, and $r$ has {rows - 2} of the {rows}: "
        f"so $s² = ‖r‖²$ / {rows - 2}.",
        move(0.8, ladder=0),
        move(0.8, directions=1),
        pause(0.8),
        move(5.0, averaged=lambda share: DRAWS**share),
        notes="Take as many perpendicular directions as there are rows, the first two in the "
        "plane. On average the errors put sigma squared into each. The fit takes two, so the "
        "residual lives in n minus the rank of them. Dividing by that is right on average, and "
        "dividing by n gives too little.",
    )


class Drawing:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        watched = map(simulation.between_draws, np.arange(0, WATCHED - 0.9, 0.25))
        self.scatter = SamplePlot(simulation, watched, SIDE)
        self.space, self.floor = ErrorSpace(simulation, WATCHED, LINES), BowlFloor(simulation)
        self.ladder, self.directions = Ladder(simulation.estimates, RUNGS), Directions(simulation)
        samples = map(simulation.between_draws, range(WATCHED))
        self.readouts = Readouts(self.numbers(Pose(), sample) for sample in samples)

    def __call__(self, pose: Pose) -> Picture:
        sample, scatter = self.simulation.between_draws(pose.draw), self.scatter
        marks = [
            *scatter.fan(min(pose.count, LINES), pose.repeated),
            scatter.errors(sample, pose.scattered, pose.points * (1 - pose.residual)),
            scatter.residuals(sample, pose.residual),
            *scatter.fitted_line(sample, pose.miss),
            *scatter.true_line(pose.truth),
            scatter.points(sample, pose.points, pose.scattered),
            *scatter.names(sample, *early(pose.aside) * np.array([pose.truth, pose.scattered**4])),
        ]
        note = Note(text(f"short dashes: truth; thin: first {LINES} fits"), pose.repeated)
        side = scatter.panel(marks, pose.truth, [note], enlarged=1 - pose.aside)
        numbers = self.numbers(pose, sample)
        panels = [self.main(pose, sample), side, self.readouts.panel(numbers, *self.rows(pose))]
        return Picture(None, numbers, panels, subject=(self.simulation, pose))

    def main(self, pose: Pose, sample: Sample) -> Panel:
        if pose.directions:
            squares = self.simulation.mean_squares(pose.averaged)
            return self.directions.panel(squares, pose.directions)
        if pose.ladder:
            return self.ladder.panel(pose.ladder, pose.rungs)
        if pose.cloud:
            return self.floor.panel(pose.count, pose.cloud, pose.bowl, pose.tilt, pose.shadows)
        marks = [
            *self.space.landings(pose.count, pose.space * pose.repeated),
            *self.space.parts(sample, pose.miss, pose.residual, pose.square, pose.space),
            *self.space.errors(sample, pose.errors, pose.space),
        ]
        return self.space.panel(marks, pose.space, pose.repeated)

    def numbers(self, pose: Pose, sample: Sample) -> Numbers:
        simulation = self.simulation
        return {
            **sample.numbers,
            **simulation.estimates.first(round(pose.count)).numbers(simulation.sigma),
            **self.ladder.numbers(pose.rungs),
            **simulation.variance_numbers(pose.averaged),
        }

    def rows(self, pose: Pose) -> Iterator[Row]:
        rows, space, ladder, bars = len(self.simulation.x), pose.space, pose.ladder, pose.directions
        for row, name, key, opacity in (
            (0, ERRORS, "squared_errors", pose.errors),
            (1, MISS, "squared_miss", pose.miss),
            (2, text("$r$"), "squared_residual", pose.residual),
        ):
            yield Row(row, text("‖{v}‖$²$", v=name), key, space * opacity, like="squared_errors")
        yield Row(3, "fitted slope", "fitted_slope", space * pose.miss)
        yield Row(4, "draws", "draws", space * pose.repeated + pose.cloud, digits=COUNT)
        for row, term, symbol in (0, "intercept", "$β̂₀$"), (2, "slope", "$β̂₁$"):
            yield Row(row, f"SD of the {symbol}", f"{term}_spread", pose.cloud, f"{term}_error")
            yield Row(row + 1, "SE, by formula", f"{term}_error", pose.cloud * pose.shadows)
        yield Row(0, "intervals shown", "intervals", ladder, digits=COUNT)
        yield Row(1, "hold the truth", "held", ladder, digits=COUNT)
        yield Row(3, f"of all {DRAWS:,}", "slope_coverage", ladder * pose.covered, digits=PERCENT)
        yield Row(0, "true $σ²$", "variance", bars)
        yield Row(1, f"mean $‖r‖²$ / {rows - 2}", "loss_over_freedom", bars, like="variance")
        yield Row(2, f"mean $‖r‖²$ / {rows}", "loss_over_rows", bars, like="variance")
        yield Row(4, "draws averaged", "averaged", bars, digits=COUNT)
