"""The matplotlib painter: a layout as vector art, with its words as text."""

import io
import logging
from typing import Any
from xml.sax.saxutils import escape

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, BboxBase

from geometry import InputError
from geometry.arrays import Array
from scenes.stage.layout import Layout
from scenes.stage.shapes import Discs, Fill, Shape, Stroke, Words, contour_starts
from scenes.stage.text import NO_BREAK

MOST_PIXELS = 200_000_000
# Fonts that are not Type 3, outlines that need no font, and the same bytes every time.
SAVING: Any = {
    "pdf.fonttype": 42,
    "pdf.use14corefonts": False,
    "svg.fonttype": "path",
    "svg.hashsalt": "ols-geometry",
}
# A disc is the round end of a stroke this short, which takes a tenth of a circle's bytes.
_SPECK = np.array([[-0.005, 0], [0.005, 0]])
# Under Manim's logging, saving a PDF would list every glyph.
logging.getLogger("fontTools").setLevel(logging.WARNING)


class Drawing(Artist):
    """A layout that fills a box, such as a figure's or an Axes', and scales with it."""

    def __init__(self, layout: Layout, box: BboxBase) -> None:
        super().__init__()
        self.layout, self._box = layout, box

    def get_window_extent(self, renderer: RendererBase | None = None) -> Any:
        return self._box

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        scale = self._box.width / self.layout.page.width
        to_screen = Affine2D().scale(scale, -scale).translate(self._box.x0, self._box.y1)
        points_per_unit = scale / float(np.asarray(renderer.points_to_pixels(1.0)))
        for shape in self.layout.shapes:
            pen = renderer.new_gc()
            pen.set_snap(False)
            pen.set_capstyle("round")
            pen.set_joinstyle("round")
            # Rounding can carry a fade past 1, which matplotlib refuses.
            pen.set_alpha(min(shape.opacity, 1))
            self._draw(shape, renderer, pen, to_screen, points_per_unit)
            pen.restore()

    def _draw(
        self,
        shape: Shape,
        renderer: RendererBase,
        pen: GraphicsContextBase,
        to_screen: Affine2D,
        points_per_unit: float,
    ) -> None:
        colour = self.layout.theme.rgb(shape.role)
        pen.set_foreground(colour)
        is_raster = bool(isinstance(renderer, RendererAgg))
        match shape:
            case Stroke(points, width=width):
                pen.set_linewidth(width * points_per_unit)
                renderer.draw_path(pen, _path(points), to_screen)
            case Discs(points, radius=radius):
                pen.set_linewidth(2 * radius * points_per_unit)
                renderer.draw_path(pen, _path(points[:, None] + _SPECK), to_screen)
            case Fill(points):
                pen.set_linewidth(0)
                renderer.draw_path(pen, _path(points), to_screen, colour)
            case Words(size=size) if is_raster:
                # Hinting would move letters off the places that the layout measured.
                pen.set_linewidth(0)
                for glyphs, indent, role in shape.setting.pieces:
                    curves = size * (glyphs.curves + (indent, 0)) + (shape.x, shape.baseline)
                    colour = self.layout.theme.rgb(role or shape.role)
                    renderer.draw_path(pen, _curved_path(curves), to_screen, colour)
            case Words(size=size):
                for glyphs, indent, role in shape.setting.pieces:
                    x, y = to_screen.transform((shape.x + size * indent, shape.baseline))
                    y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
                    font = glyphs.font.copy()
                    font.set_size(size * glyphs.scale * points_per_unit)
                    pen.set_foreground(self.layout.theme.rgb(role or shape.role))
                    string = glyphs.string.replace(NO_BREAK, " ")
                    renderer.draw_text(pen, x, y, string, font, 0, glyphs.is_maths)


class StillFigure(Figure):
    """A layout at its size on paper."""

    def __init__(self, layout: Layout) -> None:
        page, background = layout.page, layout.theme.background
        inches = page.unit / 72
        # matplotlib rounds a count of pixels down.
        size = page.width * inches + 1e-9, page.height * inches + 1e-9
        super().__init__(size, 1 / inches, facecolor=background, frameon=True)
        self.set_layout_engine("none")
        self.patch.set_linewidth(0)
        self.drawing = Drawing(layout, self.bbox)
        self.drawing.set_zorder(-1)
        self.add_artist(self.drawing)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context(SAVING):
            super().savefig(*arguments, **options)

    def as_bytes(self, format: str, dpi: float | None = None, transparent: bool = False) -> bytes:
        title, description = self.drawing.layout.title, self.drawing.layout.description
        dpi = dpi or self.dpi
        if format == "png" and np.prod(self.get_size_inches() * dpi) > MOST_PIXELS:
            raise InputError("That PNG would pass 200 million pixels. Give a lower --dpi.")
        metadata = {
            "svg": {"Title": title, "Date": None},
            "pdf": {"Title": title, "Subject": description, "CreationDate": None},
            "png": {"Title": title, "Description": description},
        }
        file = io.BytesIO()
        with matplotlib.rc_context({"savefig.bbox": None, "savefig.facecolor": "auto"}):
            self.savefig(
                file, format=format, dpi=dpi, transparent=transparent, metadata=metadata[format]
            )
        if format != "svg":
            return file.getvalue()
        svg = file.getvalue().decode().replace("<svg ", '<svg role="img" ', 1)
        return svg.replace("</title>", f"</title>\n <desc>{escape(description)}</desc>", 1).encode()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str | bytes]:
        return {"image/svg+xml": self.as_bytes("svg").decode(), "image/png": self.as_bytes("png")}


def _path(lines: Array) -> Path:
    codes = np.full(lines.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    path = Path(lines.reshape(-1, 2), codes.ravel())
    path.should_simplify = False
    return path


def _curved_path(curves: Array) -> Path:
    codes, kept = np.full(len(curves), Path.CURVE4), np.ones(len(curves), bool)
    codes[::4], kept[::4] = Path.MOVETO, contour_starts(curves)
    return Path(curves[kept], codes[kept])
