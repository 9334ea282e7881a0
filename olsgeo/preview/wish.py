"""All that a page may ask for. A picture is a function of this, so tabs share no state."""

from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

Pixels = Annotated[float, Meta(ge=-1e6, le=1e6)]
Zoom = Annotated[float, Meta(ge=1e-6, le=1e6)]


class Edit(NamedTuple):
    row: int
    column: str
    value: float


class Turn(NamedTuple):
    """Relative to the scene's own camera, so that it carries on through the scene's moves."""

    azimuth: float = 0.0
    elevation: float = 0.0
    zoom: Zoom = 1.0


class Drag(Struct, frozen=True, forbid_unknown_fields=True):
    grip: Literal["view", "point", "candidate"]
    panel: str
    index: int = 0
    """Which of the panel's points."""
    shift: tuple[Pixels, Pixels] = (0, 0)
    """On the page, since the drag began."""
    zoom: Zoom = 1.0


class Wish(Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    entry: str
    step: str | int = 0
    """A name, or a position as in a Python list."""
    at: Annotated[float, Meta(ge=0, le=1)] = 1.0
    is_moving: bool = False
    table: str = ""
    """A bundled name or a dropped table's token, in place of the entry's own data."""
    formula: str = ""
    focus: str = ""
    theme: str = ""
    edits: dict[str, tuple[Edit, ...]] = {}
    """By the fingerprint of the table that they change."""
    turns: dict[str, Turn] = {}
    """By panel."""
    beta: tuple[float, ...] | None = None
    drag: Drag | None = None
    """Under way: the other fields are as they were when it began."""

    @classmethod
    def read(cls, written: str | bytes) -> Wish:
        return msgspec.json.decode(written, type=cls)

    def but(self, **changes: object) -> Wish:
        return msgspec.structs.replace(self, **changes)
