"""The floor of coefficients, and the cloud that β̂ makes on it over many draws."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array
from geometry.simulation import Simulation
from scenes.stage.camera import UP
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import MEDIUM, Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch, Segment
from scenes.stage.page import MAIN
from scenes.stage.panels.paraboloid import Paraboloid
from scenes.stage.panels.plot import ABOVE, RIGHT, Axis, Plot
from scenes.stage.panels.simulated import TRUTH, arriving
from scenes.stage.shapes import Box, Shape, Words
from scenes.stage.text import Text, text
from scenes.stage.tween import blend, late
from scenes.stage.typeset import typeset
from scenes.stage.views import FlatView, Lens

# In standard errors: the level ellipses, of which the last is under the bowl's rim.
RINGS = np.array([1.0, 2.0, 3.0])
# As shares of the plot, when the floor is seen from the side.
FLOOR_DEPTH, FLOOR_SHEAR, BOWL_GAP, BOWL_HEIGHT = 0.48, 0.3, 0.17, 0.42
TICK_ROOM = 30.0
_TURN = np.linspace(0, 2 * np.pi, 61)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


@dataclass(frozen=True, eq=False)
class TiltedView(FlatView):
    """A flat plot, laid down as a floor so that something can stand over it."""

    tilt: float = 0.0

    def lens(self, box: Box) -> Lens:
        flat = super().lens(box)
        depth, shear = blend(1.0, FLOOR_DEPTH, self.tilt), FLOOR_SHEAR * self.tilt
        width, height = flat.box.width, flat.box.height
        leaning = np.array([[1 - abs(shear), -shear * width / height], [0, depth]])
        return Lens(
            flat.box.inset(0, (1 - depth) * height, 0, 0), leaning @ flat.matrix, flat.centre
        )


@dataclass(frozen=True, eq=False)
class BowlAbove(Mark):
    """A bowl over a `TiltedView`, whose rim is over the ellipse centre + (cos, sin) @ axes."""

    centre: Array
    axes: Array
    tilt: float

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        tall = self.tilt * lens.box.height / blend(1.0, FLOOR_DEPTH, self.tilt)
        matrix = np.vstack([np.column_stack([lens.matrix, (0, -tall)]), UP])
        solid = Lens(lens.box, matrix, np.append(lens.centre, 0))
        axes = np.vstack([np.pad(self.axes, ((0, 0), (0, 1))), (0, 0, BOWL_HEIGHT)])
        bottom = np.append(self.centre, BOWL_GAP)
        yield from Paraboloid(bottom, axes, role=self.role, opacity=self.opacity).shapes(solid)
        rim = solid(bottom + axes[2] + _CIRCLE @ axes[:2])
        right, height = rim[rim[:, 0].argmax()]
        yield Words(text("loss"), right + 20, height, MEDIUM, self.role, self.opacity)


class BowlFloor:
    """Under the bowl of the expected loss, whose lowest point is over the true β."""

    def __init__(self, simulation: Simulation) -> None:
        self.estimates, self.sigma = simulation.estimates, simulation.sigma
        self.truth, self.points = self.estimates.truth, self.estimates.beta
        self.axes = self.estimates.ellipse_axes([0, 1])
        held = np.vstack([self.points, *self.ellipses(self.sigma * RINGS)])
        self._plot = cloud_plot(simulation, held)

    def ellipses(self, radii: Array) -> Array:
        """The β whose Xβ is each of these distances from the true one."""
        return self.truth + np.multiply.outer(radii, _CIRCLE @ self.axes)

    def panel(self, count: float, shown: float, bowl: float, tilt: float, shadows: float) -> Panel:
        """Of the first `count` draws. With no `tilt`, the floor is seen from above."""
        (left, right), (bottom, top) = ranges = self._plot.ranges
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        rings, rim = self.ellipses(self.sigma * RINGS), RINGS[-1] * self.sigma * self.axes
        dotted = shown * (0.8 - 0.25 * shadows)
        marks = [
            Patch(corners, role="column", opacity=0.08 * shown * tilt),
            *(
                Dots(self.points[draws], 3.5, role="fit", opacity=dotted * share, key="estimates")
                for draws, share in arriving(count)
            ),
            Line(rings, 3.0, role="column", opacity=shown * bowl, key="levels"),
            BowlAbove(self.truth, rim, tilt, role="column", opacity=bowl * late(tilt), key="bowl"),
            *self._shadows(shadows, shown),
            *self._named_truth(shown),
        ]
        notes = [
            Note(text("one dot for each draw's $β̂$"), shown),
            Note(text("bowl and ellipses are of the expected loss"), shown * bowl),
        ]
        panel = self._plot.panel("cloud", MAIN, marks, notes, shown=shown)
        return replace(panel, view=TiltedView(ranges, panel.view.margins, tilt))

    def _named_truth(self, opacity: float) -> Iterator[Mark]:
        """The name stands clear of the cloud, at the end of a pointer."""
        reach = self.estimates.standard_errors(self.sigma)
        # The cloud leaves free the corners that it does not lean into.
        side = 1 if self.axes[:, 0] @ self.axes[:, 1] <= 0 else -1
        away = reach * (side, 1)
        end = self.truth + 2.3 * away
        yield Line(np.array([self.truth, end]), 2.0, opacity=0.8 * opacity)
        yield Dots(self.truth, 12.0, role="background", opacity=opacity)
        yield Dots(self.truth, 8.0, opacity=opacity, key="truth")
        name = text("true {beta}", beta=TRUTH)
        yield Label(name, end, away, MEDIUM + 2, opacity=opacity, key="truth")

    def _shadows(self, cast: float, opacity: float) -> Iterator[Mark]:
        """The innermost ellipse spans one standard error to each side, on each axis."""
        first = self.ellipses(np.array([self.sigma]))
        yield Line(first, 6.0, opacity=opacity * min(1.0, 4 * cast), key="levels")
        covariance = self.sigma**2 * self.axes.T @ self.axes
        reach, edges = np.sqrt(np.diag(covariance)), self._plot.ranges[:, 0]
        for axis, away in enumerate((ABOVE, RIGHT)):
            touching = self.truth + np.outer([-1, 1], covariance[axis] / reach[axis])
            feet = np.where(np.arange(2) == axis, touching, edges)
            for start, end in zip(touching, blend(touching, feet, cast), strict=True):
                yield Segment(start, end, 2.5, dashed=True, opacity=0.8 * opacity)
            landed = opacity * cast**8
            yield Line(feet, 10.0, opacity=landed, key=f"standard error {axis}")
            name = text("± 1 SE")
            yield Tag(name, feet.mean(axis=0), away, MEDIUM - 4, 18.0, opacity=landed)


def cloud_plot(simulation: Simulation, held: Array, title: Text | None = None) -> Plot:
    """The slope upright, against the intercept or the coefficient of this title."""
    intercept = text("height $β₀$ at the mean" if simulation.centre else "intercept $β₀$")
    across = Axis.around(title or intercept, held[:, 0], room=TICK_ROOM)
    (first, label), (second, _) = across.ticks[0], across.ticks[-1]
    if TICK_ROOM * (second - first) < typeset(label).width * np.ptp(across.span):
        # Long numbers leave room for only one.
        across = replace(across, ticks=across.ticks[:1])
    return Plot(across, Axis.around(text("slope $β₁$"), held[:, 1]))
