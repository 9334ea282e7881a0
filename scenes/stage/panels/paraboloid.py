"""A bowl drawn exactly, as its outline and its level rings."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, length
from scenes.stage.marks import Mark
from scenes.stage.shapes import Fill, Shape, Stroke
from scenes.stage.views import Lens

RINGS = 6
RING_RADII = np.sqrt(np.arange(1, RINGS + 1) / RINGS)
_ALONG = np.linspace(-1, 1, 41)


@dataclass(frozen=True, eq=False)
class Paraboloid(Mark):
    """The points bottom + (u, v, u² + v²) @ axes, for (u, v) in the unit disc."""

    bottom: Array
    axes: Array
    ringed: float = 1.0

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        # The direction that the page cannot show is the line of sight.
        seen = self.axes @ lens.matrix.T
        sight = np.cross(seen[:, 0], seen[:, 1])
        sight *= np.sign(sight @ seen[:, 2])
        facing = np.arctan2(sight[1], sight[0])
        # The wall turns from the viewer along the chord at this distance from the middle.
        chord = sight[2] / (2 * max(length(sight[:2]), 1e-9 * abs(sight[2])))

        def on_page(discs: Array) -> Array:
            turned = discs * np.exp(1j * facing)
            lifted = np.stack([turned.real, turned.imag, np.abs(turned) ** 2], axis=-1)
            return lens(self.bottom + lifted @ self.axes)

        radii = RING_RADII[:, None]
        half_open = np.arccos(np.clip(chord / radii, -1, 1))
        near = radii * np.exp(1j * half_open * _ALONG)
        far = radii * np.exp(1j * (np.pi - (np.pi - half_open) * _ALONG))
        wall = near[-1, -1].real + 1j * near[-1, -1].imag * _ALONG
        outline = on_page(np.hstack([wall, (far if chord > 0 else near)[-1, ::-1]]))

        yield Fill(outline[None], self.role, 0.16 * self.opacity)
        rim = on_page(np.exp(1j * np.linspace(0, 2 * np.pi, 81)))
        front_wall = on_page(np.hstack([wall, near[-1, ::-1]]))
        yield Stroke(on_page(far[:-1]), self.role, 0.28 * self.opacity * self.ringed, 2.0)
        yield Fill(front_wall[None], self.role, 0.17 * self.opacity)
        if (in_sight := half_open[:-1, 0] > 0).any():
            yield Stroke(
                on_page(near[:-1][in_sight]), self.role, 0.8 * self.opacity * self.ringed, 2.4
            )
        yield Stroke(on_page(wall[None]), self.role, 0.6 * self.opacity, 2.4)
        yield Stroke(rim[None], self.role, 0.9 * self.opacity, 3.5)
