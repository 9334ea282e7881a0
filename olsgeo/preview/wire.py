"""A shot as the page receives it: flat shapes to paint, and plain words to put around them."""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec
import numpy as np

from geometry import Data
from geometry.arrays import Array
from geometry.design import Model
from olsgeo.preview.handles import handles
from olsgeo.preview.shot import Cast, Shot
from scenes.stage.digits import UNDEFINED, largest
from scenes.stage.frame import Numbers
from scenes.stage.shapes import Discs, Fill, Shape, Stroke, Words
from scenes.stage.theme import Role
from scenes.stage.typeset import Glyphs

# Outlines travel as whole numbers, in these parts of an em.
EM = 2000
MOST_GLYPHS, MOST_ENTRIES = 5000, 12
# What a drag may change in a wish, and the page keeps when it ends.
KEPT = "step", "at", "edits", "turns", "beta"


class Wire:
    """One page's connection. It sends each outline once, and a storyboard's steps once."""

    def __init__(self) -> None:
        self._glyphs: dict[Glyphs, int] = {}
        self._outline: dict[str, Any] | None = None

    def written(self, shot: Shot) -> str:
        return msgspec.json.encode(self.message(shot), enc_hook=np.generic.item).decode()

    def message(self, shot: Shot) -> dict[str, Any]:
        layout, wish = shot.layout, shot.wish
        message: dict[str, Any] = {
            "page": [layout.page.width, layout.page.height],
            "em": EM,
            "description": f"{layout.title}. {layout.description}",
            "numbers": list(_listed(shot.frame.numbers)),
            "contest": _contest(shot.frame.numbers) if wish.beta else None,
            "isChanged": bool(shot.cast.edits),
            "handles": [
                {"grip": grip, "panel": panel, "pixels": np.round(pixels, 1).tolist()}
                for grip, panel, pixels in ([] if wish.is_moving else handles(shot))
            ],
            "kept": {name: getattr(wish, name) for name in KEPT},
        }
        if len(self._glyphs) > MOST_GLYPHS:
            self._glyphs.clear()
        known = len(self._glyphs)
        message["shapes"] = [self._shape(shape) for shape in layout.shapes]
        message["glyphs"] = {
            number: np.rint(EM * glyphs.curves).astype(int).ravel().tolist()
            for glyphs, number in list(self._glyphs.items())[known:]
        }
        if (outline := _outline(wish.entry, shot.cast)) != self._outline:
            message["outline"] = self._outline = outline
        return message

    def _shape(self, shape: Shape) -> dict[str, Any]:
        style = {"role": shape.role, "opacity": shape.opacity}
        match shape:
            case Stroke(points, width=width):
                return style | {"kind": "stroke", "lines": _flat(points), "width": width}
            case Fill(points):
                return style | {"kind": "fill", "lines": _flat(points)}
            case Discs(points, radius=radius):
                return style | {"kind": "discs", "centres": _flat(points), "radius": radius}
            case Words(_, x, baseline, size):
                pieces = [
                    [self._glyphs.setdefault(glyphs, len(self._glyphs)), indent, role]
                    for glyphs, indent, role in shape.setting.pieces
                ]
                return style | {"kind": "words", "place": [x, baseline, size], "pieces": pieces}


def _flat(points: Array) -> list[list[float]]:
    return np.round(points, 2).reshape(len(points), -1).tolist()


def _outline(name: str, cast: Cast) -> dict[str, Any]:
    story, data = cast.story, cast.original
    return {
        "entry": name,
        "title": str(story.title),
        "steps": [
            {
                "name": step.name,
                "caption": str(step.caption),
                "notes": step.notes,
                "duration": step.duration,
                "movingTime": step.moving_time,
            }
            for step in story.steps
        ],
        "colours": {role: getattr(story.theme, role) for role in get_args(Role)},
        "ownTable": cast.entry.source.file_name(cast.entry.scene),
        "formula": _formula(data) if cast.entry.scene else "",
        "terms": [data.names[column] for column in data.predictors],
        "notices": [*data.notices, *story.notices],
    }


def _formula(data: Data) -> str:
    """As it was typed, if it was."""
    return data.recipe.formula if isinstance(data, Model) else data.formula


def _listed(numbers: Numbers) -> Iterator[tuple[str, str]]:
    listed = {
        name: np.ravel(np.asarray(value))[: MOST_ENTRIES + 1].tolist()
        for name, value in numbers.items()
    }
    size = largest(each for row in listed.values() for each in row if isinstance(each, float))
    for name, values in listed.items():
        # What rounding leaves of a zero is shown as one. A coefficient may truly be that small.
        noise = 0 if name in ("beta", "intercept", "slope") else 1e-13 * size
        written = ", ".join(_written(value, noise) for value in values[:MOST_ENTRIES])
        yield name, written + ", …" * (len(values) > MOST_ENTRIES)


def _written(value: Any, noise: float = 0.0) -> str:
    if value is None or value != value:
        return UNDEFINED
    if not isinstance(value, float):
        return str(value)
    form = ".0f" if 1e5 < abs(value) < 1e10 else ".6g"
    return "0" if abs(value) <= noise else format(value, form).replace("-", "−")


def _contest(numbers: Numbers) -> str | None:
    """How the viewer's candidate stands against least squares."""
    if not {"loss", "least_loss"} <= numbers.keys():
        return None
    return (
        f"Your loss {_written(numbers['loss'])} · least squares {_written(numbers['least_loss'])}"
    )
