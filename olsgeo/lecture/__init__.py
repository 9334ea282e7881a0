"""Whole lectures, from one file."""

from pathlib import Path

STARTER = Path(__file__).with_name("starter.toml")
BUNDLED_LECTURES = {
    name: Path(__file__).with_name("bundled") / f"{name}.toml"
    for name in ("ols-geometry", "design-matrix")
}
