"""The fit on two numeric predictors, as a sheet among the points."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from geometry.interaction import Interaction
from scenes.stage.camera import Camera
from scenes.stage.digits import ticks
from scenes.stage.frame import Note, Panel
from scenes.stage.labels import Label, Tag
from scenes.stage.marks import Dots, Line, Mark, Patch, Segment
from scenes.stage.panels.formula_bar import UNDER_BAR
from scenes.stage.panels.groups import adjustment
from scenes.stage.panels.plot import TITLE_SIZE, dot_radius, sample, sample_notes
from scenes.stage.text import as_text, maths, text
from scenes.stage.views import SolidView
from scenes.stage.wording import narrowed

BETA_2, BETA_3 = maths(r"\beta_2", "β₂", "fit"), maths(r"\beta_3", "β₃", "fit")
D = maths("D", "D", "column")
FLAT = text("$ŷ$ = $β₀$ + $β₁x$ + {b}{D}", b=BETA_2, D=D)
PRODUCT = text(" + {b}$x${D}", b=BETA_3, D=D)
SLOPE = text("$β₁$ + {b}{D}", b=BETA_3, D=D)

RULES = 9
CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)
PROPORTIONS = np.array([1.3, 1.0, 0.72])
MARGINS = (130.0, 10.0, 150.0, 60.0)


class TwistedSheet:
    def __init__(self, model: Interaction) -> None:
        self.model, self.rows = model, sample(len(model.fit.y))
        x, by, fits = model.x, model.by, (model.additive, model.fit.beta)
        self.response, self.x_name, self.by_name = narrowed(
            [model.data.response, x.name, by.name], 7.5
        )
        self._grid = np.meshgrid(
            *(np.linspace(low, high, RULES) for low, high in (x.ends, by.ends))
        )
        heights = np.concatenate(
            [model.adjusted(beta, self.rows) for beta in fits]
            + [model.heights(beta, *self._grid).ravel() for beta in fits]
        )
        self._box = np.array([x.ends, by.ends, [heights.min(), heights.max()]])
        # x always runs to the right, so that a falling slope falls; D may run either way.
        scales = [PROPORTIONS * (1, way, 1) / np.ptp(self._box, axis=1) for way in (1, -1)]
        views = itertools.product([Camera(-62, 20), Camera(-118, 20)], scales)
        self.camera, self._scales = max(views, key=lambda view: self._openness(*view))
        self._axes = list(self._numbered_edges())
        self._notes = sample_notes(len(self.rows), len(model.fit.y), 1.0)
        if model.others:
            self._notes.append(Note(as_text(f"{self.response} is {adjustment(model)}")))

    def panel(self, beta: Array, camera: Camera, spread: float, at: float, cut: float) -> Panel:
        """The sheet has `spread` into view, and is `cut` along x where D is `at`."""
        model, rows = self.model, self.rows
        x, by, y = model.x.values[rows], model.by.values[rows], model.adjusted(beta, rows)
        points, is_under = np.column_stack([x, by, y]), y < model.heights(beta, x, by)
        mesh, radius = self._mesh(beta), 1.3 * dot_radius(len(rows))
        cells = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
        ends = np.column_stack([model.x.ends, [at, at], model.heights(beta, model.x.ends, at)])
        feet = np.column_stack([ends[:, :2], np.full(2, self._box[2, 0])])

        def dots(chosen: NDArray[np.bool_], opacity: float) -> list[Dots]:
            drawn = Dots(points[chosen], radius, role="y", opacity=opacity, key="points")
            return [drawn] * bool(chosen.any())

        marks = [
            *self._axes,
            Patch(np.vstack([ends, feet[::-1]]), opacity=0.1 * cut),
            Line(np.array([ends[0], *feet, ends[1]]), 2.0, opacity=0.5 * cut),
            *dots(is_under, 0.9 - 0.5 * spread),
            Patch(cells, role="fit", opacity=0.16 * spread, key="sheet"),
            Line(mesh.swapaxes(0, 1)[:, :: RULES - 1], 1.6, role="fit", opacity=0.39 * spread),
            Line(mesh[:, :: RULES - 1], 3.5, role="fit", opacity=spread, key="sheet"),
            *dots(~is_under, 0.9),
            Segment(ends[0], ends[1], 9.0, opacity=cut, key="cut"),
        ]
        view = SolidView(
            camera, np.array(list(itertools.product(*self._box))), self._scales, MARGINS
        )
        return Panel("sheet", UNDER_BAR, view, marks, self._notes)

    def _mesh(self, beta: Array) -> Array:
        return np.stack([*self._grid, self.model.heights(beta, *self._grid)], axis=-1)

    def _openness(self, camera: Camera, scales: Array) -> float:
        """How squarely the camera faces the sheet where it does so least."""
        meshes = np.array([self._mesh(self.model.additive), self._mesh(self.model.fit.beta)])
        along, across = (np.gradient(meshes * scales, axis=axis) for axis in (2, 1))
        return float((np.sign(scales[1]) * np.cross(along, across) @ camera.axes[2]).min())

    def _numbered_edges(self) -> Iterator[Mark]:
        """The floor, numbered along its two near edges, and an upright at its left corner."""
        box, (right, _, eye) = self._box, self.camera.axes
        floor = np.array([[box[0, i], box[1, j], box[2, 0]] for i, j in CORNERS])
        yield Patch(floor, role="muted", opacity=0.07)
        yield Line(floor[[0, 1, 2, 3, 0]], 2.0, role="muted", opacity=0.7)
        near, left = (floor[np.argmax(floor * self._scales @ way)] for way in (eye, -right))
        titles = text("$x$ = {name}", name=self.x_name), D + f" = {self.by_name}"
        for axis, corner in enumerate((near, near, left)):
            outward = -right if axis == 2 else np.sign(eye) * np.eye(3)[1 - axis]
            away, (low, high) = outward / self._scales, box[axis]

            def along(value: float, axis: int = axis, corner: Array = corner) -> Array:
                return np.where(np.arange(3) == axis, value, corner)

            inset = 0.07 * (high - low)
            for value, label in ticks((low + inset, high - inset), 4, 13 if axis < 2 else np.inf):
                yield Line(along(value) + np.outer([0, 0.015], away), 2.0, role="muted")
                yield Tag(label, along(value), away, gap=18.0, role="muted", key=f"tick {axis}")
            if axis == 2:
                yield Line(np.array([corner, along(high)]), 2.0, role="muted")
                title, anchor = as_text(self.response), along(high)
                away = np.array([0, 0, 1.0])
            else:
                title, anchor = titles[axis], along((low + high) / 2) + 0.16 * away
            yield Label(title, anchor, away, TITLE_SIZE, role="muted", key=f"axis {axis}")
