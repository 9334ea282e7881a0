"""Still pictures from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from geometry import InputError
from geometry.arrays import Array
from olsgeo.catalogue import find_scene
from scenes.stage import StagedScene, Storyboard
from scenes.stage.figure import Drawing, StillFigure
from scenes.stage.framing import Framing, camera_of, paper_of
from scenes.stage.layout import Layout
from scenes.stage.theme_file import ThemeLike

SceneLike = str | type[StagedScene]


def figure(
    scene: SceneLike = "projection",
    data: Any = None,
    formula: str | None = None,
    *,
    focus: str | None = None,
    step: str | None = None,
    at: float = 1.0,
    view: str | Sequence[float] | None = None,
    panel: str | None = None,
    bare: bool = False,
    size: str | Sequence[float] | None = None,
    theme: ThemeLike | None = None,
    sheet: bool = False,
) -> StillFigure:
    """A matplotlib Figure of one step, by default the last. The options are `olsgeo figure`'s."""
    story = still_story(scene, data, formula, focus, theme)
    framing = Framing(at, camera_of(view), panel, bare, paper_of(size))
    if sheet and step:
        raise InputError("A sheet shows every step. Ask for a sheet or a step, not both.")
    return StillFigure(framing.sheet(story) if sheet else _layout(story, step, framing))


class PanelInAxes(Drawing):
    """A plot's Axes has the data's own units; for a 3-D panel, `at` gives places in them."""

    def __init__(self, layout: Layout, ax: Axes) -> None:
        super().__init__(layout, ax.bbox)
        [self._lens] = layout.lenses.values()
        corners = np.array([[0, layout.page.height], [layout.page.width, 0]])
        if len(self._lens.centre) == 2:
            corners = np.array([self._lens.back(corner) for corner in corners])
        ax.set(xlim=corners[:, 0], ylim=corners[:, 1])
        ax.set_box_aspect(layout.page.height / layout.page.width)
        ax.set_axis_off()
        ax.add_artist(self)

    def at(self, point: ArrayLike) -> Array:
        """Where a point of the panel, such as (β₀, β₁, L) in the bowl, is in the Axes."""
        return self._lens(point) if len(self._lens.centre) == 3 else np.asarray(point)


def draw(
    ax: Axes,
    scene: SceneLike = "projection",
    data: Any = None,
    formula: str | None = None,
    *,
    focus: str | None = None,
    step: str | None = None,
    at: float = 1.0,
    view: str | Sequence[float] | None = None,
    panel: str | None = None,
    theme: ThemeLike | None = None,
) -> PanelInAxes:
    """Draw one panel, by default the main one, laid out for the size of the Axes."""
    story = still_story(scene, data, formula, focus, theme)
    panel = panel or next(iter(story.frame(step or story.steps[-1].name).panels))
    width, height = np.array(ax.bbox.size) * 72 / ax.figure.dpi
    framing = Framing(at, camera_of(view), panel, paper=(width, height))
    return PanelInAxes(_layout(story, step, framing), ax)


def still_story(
    scene: SceneLike, data: Any, formula: str | None, focus: str | None, theme: ThemeLike | None
) -> Storyboard[Any]:
    found = find_scene(scene) if isinstance(scene, str) else scene
    return found.storyboard(data, formula, focus, theme or found.theme or "light")


def _layout(story: Storyboard[Any], step: str | None, framing: Framing) -> Layout:
    [layout] = framing.layouts(story, [step or story.steps[-1].name]).values()
    return layout
