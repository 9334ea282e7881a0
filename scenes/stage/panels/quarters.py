"""Four places that fill the page, in reading order."""

from scenes.stage.page import Place
from scenes.stage.shapes import Box

QUARTERS = [
    Place("body", Box(left, top, left + 0.48, top + 0.5)) for top in (0, 0.5) for left in (0, 0.52)
]
