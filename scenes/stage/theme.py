"""Colours, by what they mean."""

from dataclasses import dataclass
from typing import Literal

from matplotlib.colors import to_rgb

from geometry import InputError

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

    def rgb(self, role: Role) -> tuple[float, float, float]:
        return to_rgb(getattr(self, role))


THEMES = {
    "dark": Theme("#0f131a", "#eef1f6", "#97a1b3", "#5bb8f0", "#ffc94d", "#3fd6a4", "#ff7a90"),
    "light": Theme("#ffffff", "#171c26", "#586273", "#0b6fb3", "#9c6200", "#00795a", "#c92a50"),
}


def find_theme(theme: str | Theme) -> Theme:
    if isinstance(theme, Theme):
        return theme
    if theme not in THEMES:
        raise InputError.unknown("theme", theme, THEMES)
    return THEMES[theme]
