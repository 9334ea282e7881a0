"""That the flat picture can be read."""

import re
from itertools import combinations

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from scenes.stage.frame import visible
from scenes.stage.marks import Segment
from scenes.stage.shapes import Words

SMALLEST_TYPE = 28


def words_of(layout):
    return [shape for shape in layout.shapes if isinstance(shape, Words)]


def check_page(layout):
    for shape in layout.shapes:
        box, page = shape.box, layout.page
        inside = (
            0 <= box.left <= box.right <= page.width and 0 <= box.top <= box.bottom <= page.height
        )
        assert inside, f"{getattr(shape, 'text', 'a shape')} leaves the frame"
    for words in words_of(layout):
        assert words.size >= SMALLEST_TYPE, f"{words.text} is too small"
        assert not re.search(r"\bnan\b|\binf\b|\de[-+]\d", str(words.text))


def check_at_rest(frame, layout):
    words = words_of(layout)
    for a, b in combinations(words, 2):
        assert not a.box.meets(b.box), f"{a.text} touches {b.text}"
    for name, panel in frame.panels.items():
        for mark in visible(panel.marks):
            if isinstance(mark, Segment):
                path = Path(layout.lenses[name]([mark.start, mark.end]))
                for each in words:
                    box = Bbox.from_extents(*each.box.grown(mark.width / 2))
                    assert not path.intersects_bbox(box, filled=False), f"{each.text} is on a line"


def assert_same_picture(one, other, what):
    assert len(one.shapes) == len(other.shapes), what
    for a, b in zip(one.shapes, other.shapes, strict=True):
        assert type(a) is type(b), what
        assert all(np.array_equal(value, vars(b)[name]) for name, value in vars(a).items()), what
