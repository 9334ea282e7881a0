"""The space of observations around the residual, where every angle is drawn true."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length, unit
from scenes.stage.camera import UP, Camera
from scenes.stage.frame import Panel
from scenes.stage.marks import Angle, Arrow, Mark, Patch, RightAngle
from scenes.stage.panels.floor import Floor
from scenes.stage.panels.space import SQUARE_SIZE, Space
from scenes.stage.tween import blend

ELEVATION = 22.0
# In lengths of r: how far the wrong candidate is from ŷ along 1, and across it.
WRONG = np.array([0.6, 0.85, 0])
# Other candidates, so far to the wrong one's side of ŷ and so much nearer to the viewer.
OTHERS = np.array([[0.65, 0.55], [0.75, -0.45], [1.1, 0.15]])


class CloseUp(Space):
    """Chosen so that a leaning r is seen to lean, and its angle with each column is seen open."""

    def __init__(self, line: LineFit) -> None:
        line = line.centred_if_closer_than(45)
        self.reach = float(line.slice.y[2]) or 0.6 * line.spread
        super().__init__(line, 0.55 * self.reach)
        offset, self.camera = self._clearest()
        offset = self.reach * offset
        self.wrong = line.fit.beta + line.slice.beta_at(offset)
        self.wrong_side = np.sign(offset @ self.camera.axes[0]) * self.camera.axes[0]
        side = self.wrong_side @ self.camera.axes[0]
        self.others = [
            self.beta_beside(side * aside, nearer) for aside, nearer in self.reach * OTHERS
        ]

        feet = np.array([offset, offset * (0, 1, 0), 0 * offset])
        held = [*feet, *(feet[:, None] + self.arrows).reshape(-1, 3), -0.5 * offset]
        points = np.vstack([self.fitted + held, [self.at(beta) for beta in self.others]])
        self.floor = Floor.holding(points, 0.25 * self.reach, self.arrows, self.camera)

    def panel(self, marks: Iterable[Mark], camera: Camera, shown: float) -> Panel:
        marks = [*self.floor.marks(shown), self.floor_label(shown), *marks]
        notes = self.notes(shown, self.words("a close-up in {space}, with true lengths and angles"))
        return self.framed(marks, camera, [self.y, *self.floor.corners], notes)

    def shadow(self, beta: Array, grown: float, opacity: float) -> Arrow:
        """The part of r that lies in the floor: it leads from the candidate to ŷ."""
        foot, key = self.at(beta), "shadow" if grown == 1 else None
        return Arrow(foot, blend(foot, self.fitted, grown), role="fit", opacity=opacity, key=key)

    def triangle(self, beta: Array, opacity: float) -> Iterator[Mark]:
        """y, ŷ and the candidate, with the right angle at ŷ."""
        corners = np.array([self.at(beta), self.fitted, self.y])
        yield Patch(corners, role="residual", opacity=0.09 * opacity)
        leg = self.at(beta - self.line.fit.beta)
        size = SQUARE_SIZE * min(1.0, 5 * length(leg) / self.reach)
        yield RightAngle(self.fitted, self.y - self.fitted, leg, size, opacity=opacity)

    def angles(self, beta: Array, squared: Iterable[float], opacity: float) -> Iterator[Mark]:
        """Between r and each column: an arc, which gives way to a square once it is `squared`."""
        for column, share in zip(self.arrows, squared, strict=False):
            square = self.right_angle(beta, column, opacity * share)
            arc = opacity * (1 - share * square.is_right)
            yield Angle(square.corner, square.u, column, 70.0, opacity=arc)
            yield square

    def _clearest(self) -> tuple[Array, Camera]:
        if not self.line.is_plane:
            return np.array([-1.1, 0, 0]), Camera(-100, ELEVATION)
        cameras = [Camera(azimuth, ELEVATION) for azimuth in range(-180, 180, 3)]
        rights, _, eyes = np.array([camera.axes for camera in cameras]).transpose(1, 0, 2)
        columns = [unit(arrow) for arrow in self.arrows]
        # With a column on each side of r, the two right-angle marks do not overlap.
        astride = (rights @ columns[0]) * (rights @ columns[1]) < 0
        offsets = [WRONG * (*signs, 0) for signs in product((-1, 1), repeat=2)]
        merits = []
        for offset in offsets:
            leans = [offset, offset * (0, 1, 0)]
            tilted = [*(UP - lean for lean in leans), UP]
            normals = [unit(np.cross(arrow, column)) for arrow in tilted for column in columns]
            seen = np.abs(np.vstack([normals @ eyes.T, [unit(lean) for lean in leans] @ rights.T]))
            merits.append(seen.min(axis=0) + 0.2 * seen.mean(axis=0) + 0.5 * astride)
            merits[-1] += 0.01 * (rights @ offset < 0)
        offset_index, camera_index = np.unravel_index(np.argmax(merits), np.shape(merits))
        return offsets[offset_index], cameras[camera_index]
