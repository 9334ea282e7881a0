"""The space of observations around the true Xβ, where the errors split in two."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from geometry import Data, LineFit
from geometry.arrays import Array, length
from geometry.simulation import Sample, Simulation
from scenes.stage.camera import UP, Camera
from scenes.stage.frame import Note, Panel
from scenes.stage.marks import Dots, Mark, Patch, RightAngle
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.simulated import ERRORS, arriving
from scenes.stage.panels.space import SQUARE_SIZE, Space
from scenes.stage.text import maths, text
from scenes.stage.tween import blend

ELEVATION = 22.0
ORIGIN = np.zeros(3)
TRUE_POINT = maths(r"X\beta", "Xβ", "ink")
MISS = text("$ŷ$ − {truth}", truth=TRUE_POINT)


class ErrorSpace(Space):
    """Every draw shares the floor, and has the direction of its own r as up."""

    def __init__(self, simulation: Simulation, visited: int, most: int) -> None:
        """There is room for the first `visited` draws of y, and for `most` of ŷ."""
        self.simulation, estimates = simulation, simulation.estimates
        errors = Data.of(simulation.space.X, simulation.errors[0])
        super().__init__(LineFit.of_one_coefficient(errors), simulation.sigma)
        self.feet = np.pad(estimates.along[:most], ((0, 0), (0, 1)))
        # The first draw's triangle is seen nearly face on, with ŷ to the right of the truth.
        self.camera = Camera(np.degrees(np.arctan2(*self.feet[0, 1::-1])) - 80, ELEVATION)
        sigma = simulation.sigma
        held = np.vstack([self.feet, ORIGIN])
        self.floor = Floor.holding(held, 0.15 * sigma, sigma * np.eye(3)[:2], self.camera)
        positions = np.linspace(0, visited - 1, 4 * visited - 3)
        self._tips = np.array([self.corners(simulation.between_draws(at))[1] for at in positions])

    def corners(self, sample: Sample) -> tuple[Array, Array]:
        """ŷ and y."""
        foot = np.append(sample.miss @ self.simulation.space.basis, 0)
        return foot, foot + length(sample.residual) * UP

    def panel(self, marks: Iterable[Mark], shown: float, widened: float) -> Panel:
        """It is `widened` to hold the draws after the first."""
        left = -self.camera.axes[0]
        truth = [
            self.point("truth", ORIGIN, "ink", shown),
            self.label("truth", text("true {at}", at=TRUE_POINT), ORIGIN, left, "ink", shown),
        ]
        marks = [*self.floor.marks(shown), self.floor_label(shown), *marks, *truth]
        note = Note(self.words("a close-up in {space}, with each draw's $r$ turned upright"), shown)
        tips = blend(self._tips[0], self._tips, widened).reshape(-1, 3)
        return self.framed(marks, self.camera, [*tips, *self.floor.corners], [note])

    def errors(self, sample: Sample, grown: float, opacity: float) -> Iterator[Mark]:
        _, y = self.corners(sample)
        left = -self.camera.axes[0]
        yield self._faded(self.arrow("errors", ORIGIN, y, "y", grown), opacity)
        yield self.label("errors", ERRORS, grown * y / 2, left, "y", opacity * grown**2)
        yield self.label("y", "$y$", grown * y, UP, "y", opacity * grown**4)

    def parts(
        self, sample: Sample, miss: float, residual: float, named: float, opacity: float
    ) -> Iterator[Mark]:
        """The errors' part in the floor, and r. The first is `named` while it has room."""
        (foot, y), right = self.corners(sample), self.camera.axes[0]
        whole = opacity * residual**4
        yield Patch(np.array([ORIGIN, foot, y]), role="y", opacity=0.08 * whole)
        yield self._faded(self.arrow("miss", ORIGIN, foot, "fit", miss), opacity)
        yield self._faded(self.arrow("residual", foot, y, "residual", residual), opacity)
        size = SQUARE_SIZE * min(1.0, 2 * length(foot) / self.simulation.sigma)
        yield RightAngle(foot, y - foot, -foot, size, opacity=opacity * named)
        yield self.label("fitted", "$ŷ$", foot, right, "fit", opacity * miss**4)
        yield self.label("miss", MISS, foot / 2, -UP, "fit", opacity * named * miss**4)
        yield self.label("residual", "$r$", blend(foot, y, 0.5), right, "residual", whole)

    def landings(self, count: float, opacity: float) -> Iterator[Mark]:
        """Where ŷ fell in the first draws."""
        for draws, share in arriving(min(count, len(self.feet))):
            yield Dots(self.feet[draws], 6.0, role="fit", opacity=0.6 * opacity * share, key="fits")

    @staticmethod
    def _faded(mark: Mark, opacity: float) -> Mark:
        return replace(mark, opacity=mark.opacity * opacity)
