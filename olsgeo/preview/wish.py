"""All that a page may ask for. A picture is a function of this, so tabs share no state."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

Pixels = Annotated[float, Field(ge=-1e6, le=1e6)]
Zoom = Annotated[float, Field(ge=1e-6, le=1e6)]


class Edit(NamedTuple):
    row: int
    column: str
    value: float


class Turn(NamedTuple):
    """Relative to the scene's own camera, so that it carries on through the scene's moves."""

    azimuth: float = 0.0
    elevation: float = 0.0
    zoom: Zoom = 1.0


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Drag(_Message):
    grip: Literal["view", "point", "candidate"]
    panel: str
    index: int = 0
    """Which of the panel's points."""
    shift: tuple[Pixels, Pixels] = (0, 0)
    """On the page, since the drag began."""
    zoom: Zoom = 1.0


class Wish(_Message):
    entry: str
    step: str | int = 0
    """A name, or a position as in a Python list."""
    at: Annotated[float, Field(ge=0, le=1)] = 1.0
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
