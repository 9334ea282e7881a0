"""What users run: the command line, and `figure` and `draw` from Python."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from olsgeo.figures import draw, figure

__all__ = ["draw", "figure"]


def __getattr__(name: str) -> Any:
    """Imported on first use, so that the command line does not wait for Manim."""
    if name not in __all__:
        raise AttributeError(f"module 'olsgeo' has no attribute {name!r}")
    from olsgeo import figures

    return getattr(figures, name)
