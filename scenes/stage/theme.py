"""Colours by what they mean, dashes where colour will not do, and the font."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Literal

from matplotlib.colors import to_rgb

Role = Literal["background", "ink", "muted", "column", "y", "fit", "residual"]


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str
    muted: str
    column: str
    y: str
    fit: str
    residual: str
    dashed: bool = False
    """Tell the fit and the residual from the rest by their dashes."""
    font: str | None = None
    """A font file for words and numbers. Symbols keep their own."""

    def rgb(self, role: Role) -> tuple[float, float, float]:
        return _rgb(getattr(self, role))


_rgb = cache(to_rgb)

THEMES = {
    "dark": Theme("#0f131a", "#eef1f6", "#97a1b3", "#5bb8f0", "#ffc94d", "#3fd6a4", "#ff7a90"),
    "light": Theme("#ffffff", "#171c26", "#586273", "#0b6fb3", "#9c6200", "#00795a", "#c92a50"),
    "print": Theme(
        "#ffffff", "#000000", "#555555", "#666666", "#000000", "#404040", "#202020", dashed=True
    ),
}

# Type is measured all through a scene, so the theme is not handed down every call.
_current = ContextVar("theme", default=THEMES["light"])
current_theme = _current.get


@contextmanager
def themed(theme: Theme) -> Iterator[None]:
    token = _current.set(theme)
    try:
        yield
    finally:
        _current.reset(token)
