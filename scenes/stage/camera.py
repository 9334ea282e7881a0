"""Where a three-dimensional panel is seen from. The projection is orthographic."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from geometry.arrays import Array, frozen, unit

UP = np.array([0.0, 0.0, 1.0])
# On screen, two arrows this many radians apart are told apart at a glance.
CLEAR_ANGLE = math.radians(20)


class Camera(NamedTuple):
    """Angles in degrees. With no roll, the floor is level and its normal points up the page."""

    azimuth: float
    elevation: float
    zoom: float = 1.0
    roll: float = 0.0

    @classmethod
    def looking_from(cls, eye: Array, up: Array) -> Self:
        azimuth = math.degrees(math.atan2(eye[1], eye[0]))
        elevation = math.degrees(math.asin(np.clip(eye[2], -1, 1)))
        right, level_up, _ = cls(azimuth, elevation).axes
        return cls(azimuth, elevation, roll=math.degrees(math.atan2(up @ right, up @ level_up)))

    @property
    def axes(self) -> Array:
        """Three rows: the page's right, the page's up, and towards the viewer."""
        return _axes(self.azimuth, self.elevation, self.roll)

    def nearest_turn_to(self, other: Camera) -> Camera:
        """The same view, with its azimuth wound so that the move to `other` is the short one."""
        turn = (self.azimuth - other.azimuth + 180) % 360 - 180
        return self._replace(azimuth=other.azimuth + turn)


@lru_cache(maxsize=2048)
def _axes(*degrees: float) -> Array:
    azimuth, elevation, roll = map(math.radians, degrees)
    east, north = math.cos(azimuth), math.sin(azimuth)
    level, rise = math.cos(elevation), math.sin(elevation)
    unrolled = [
        [-north, east, 0],
        [-rise * east, -rise * north, level],
        [level * east, level * north, rise],
    ]
    cos, sin = math.cos(roll), math.sin(roll)
    return frozen(np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ unrolled)


def clarity(cameras: Sequence[Camera], arrows: Sequence[Array]) -> Array:
    """For each camera, from 0 to 1: how little it shortens these arrows or runs them together."""
    directions = np.array([unit(arrow) for arrow in arrows if arrow.any()])
    seen = np.array([camera.axes[:2] for camera in cameras]) @ directions.T
    on_page = seen[:, 0] + 1j * seen[:, 1]
    merits = list(np.minimum(np.abs(on_page) / 0.6, 1).T)
    for a, b in combinations(range(len(directions)), 2):
        apart = math.acos(np.clip(directions[a] @ directions[b], -1, 1))
        if apart > 0.02:
            seen_apart = np.abs(np.angle(on_page[:, a] * on_page[:, b].conj()))
            merits.append(np.minimum(seen_apart / min(0.7 * apart, CLEAR_ANGLE), 1))
    return 0.7 * np.min(merits, axis=0) + 0.3 * np.mean(merits, axis=0)
