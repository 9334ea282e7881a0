"""Undoing, during a drag, the choices that the space of observations makes for its data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from geometry import LineFit
from geometry.arrays import Array, length
from scenes.stage.frame import Note, Panel, Picture
from scenes.stage.labels import Label
from scenes.stage.marks import Arrow, Dots, Mark


def in_held_space(picture: Picture, held: Picture) -> Picture:
    """Facing the same way, with the arrows from the same origin and at the same multiples."""
    line, old, space, old_space = picture.line, held.line, _space(picture), _space(held)
    if not (line and old and space and old_space) or line.terms != old.terms:
        return picture
    # A slice turns over to keep y above the floor, or ŷ in front. Let them cross instead.
    agreement = np.sum(line.slice.basis * old.slice.basis, axis=0)
    signs = np.where((agreement < 0) & (False, True, len(line.y) == 3), -1.0, 1.0)
    space = replace(space, marks=[_moved(mark, lambda at: at * signs) for mark in space.marks])
    if len(line.y) > 3:
        space = _from_held_origin(space, old_space, line)
    elif np.array_equal(line.x, old.x) and np.array_equal(_origin(space), _origin(old_space)):
        space = _with_held_axes(space, old_space)
    if bool(line.centre) == bool(old.centre):
        space = _with_held_factors(space, old_space, line, old)
    flights = [
        replace(flight, end=flight.end * signs) if flight.target == space.name else flight
        for flight in picture.flights
    ]
    panels = [space if panel.name == space.name else panel for panel in picture.panels]
    return replace(picture, panels=panels, flights=flights)


def _space(picture: Picture) -> Panel | None:
    """The panel that is drawn in the coordinates of the line's slice, as its y shows."""
    for panel in picture.panels:
        if picture.line and panel.name == "space":
            places = [dot.points for dot in _keyed(panel, "y", Dots)]
            places += [arrow.end for arrow in _keyed(panel, "y", Arrow)]
            if any(np.allclose(place, picture.line.slice.y, atol=0) for place in places):
                return panel
    return None


def _from_held_origin(space: Panel, held: Panel, line: LineFit) -> Panel:
    """Arrows may start from any multiple of 1, so long as the screen says which."""
    origin, old = _origin(space), _origin(held)
    if origin.size != 3 or old.size != 3 or np.array_equal(origin, old):
        return space

    def restarted(mark: Mark) -> Mark:
        if isinstance(mark, Arrow) and mark.key in line.terms:
            return _moved(mark, lambda at: at + old - origin)
        if isinstance(mark, Label):
            return replace(mark, anchor=mark.anchor + (old - origin) * (mark.key in line.terms))
        return _moved(mark, lambda at: np.where((at == origin).all(-1, keepdims=True), old, at))

    marks = [restarted(mark) for mark in space.marks if mark.key != "origin"]
    notes = [note for note in space.notes if not _tells_origin(note)]
    notes += filter(_tells_origin, held.notes)
    return replace(space, marks=[*marks, *_keyed(held, "origin", Mark)], notes=notes)


def _with_held_axes(space: Panel, held: Panel) -> Panel:
    """Three observations' axes, which would otherwise grow and shrink with their values."""
    own, old = _axes(space.marks), _axes(held.marks)
    return _swapped(space, dict(zip(own, old, strict=False)))


def _with_held_factors(space: Panel, held: Panel, line: LineFit, old: LineFit) -> Panel:
    """Each column's arrow as the same multiple of it as before, under the same name."""
    swaps: dict[Mark, Mark] = {}
    for term, column, was in zip(line.terms, line.slice.columns, old.slice.columns, strict=True):
        arrows = [*_keyed(space, term, Arrow), *_keyed(held, term, Arrow)]
        labels = [*_keyed(space, term, Label), *_keyed(held, term, Label)]
        if len(arrows) == len(labels) == 2:
            drawn, old_drawn = (arrow.end - arrow.start for arrow in arrows)
            wanted = length(old_drawn) / length(was) * length(column)
            end = arrows[0].start + drawn * wanted / length(drawn)
            swaps[arrows[0]] = replace(arrows[0], end=end)
            swaps[labels[0]] = replace(labels[1], anchor=end)
    return _swapped(space, swaps)


def _axes(marks: Sequence[Mark]) -> list[Mark]:
    """Each is an arrow and then its name."""
    names = [at for at, mark in enumerate(marks) if str(mark.key).startswith("observation ")]
    return [mark for at in names for mark in marks[at - 1 : at + 1] if mark.role == "muted"]


def _origin(space: Panel) -> Array:
    return np.ravel([dot.points for dot in _keyed(space, "origin", Dots)])


def _tells_origin(note: Note) -> bool:
    return str(note.text).startswith("arrows start at")


def _moved(mark: Mark, move: Callable[[Array], Array]) -> Mark:
    places = {name: each for name, each in vars(mark).items() if isinstance(each, np.ndarray)}
    changes: dict[str, Any] = {
        name: move(at) for name, at in places.items() if at.shape[-1:] == (3,)
    }
    return replace(mark, **changes)


def _swapped(panel: Panel, swaps: dict[Mark, Mark]) -> Panel:
    return replace(panel, marks=[swaps.get(mark, mark) for mark in panel.marks])


def _keyed[Kind: Mark](panel: Panel, key: str, kind: type[Kind]) -> list[Kind]:
    return [mark for mark in panel.marks if mark.key == key and isinstance(mark, kind)]
