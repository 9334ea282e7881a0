"""A formula over a picture, whose terms come and go in place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scenes.stage.marks import Mark
from scenes.stage.page import SMALL
from scenes.stage.shapes import Shape, Words
from scenes.stage.text import Text
from scenes.stage.typeset import typeset
from scenes.stage.views import Lens

SIZE = 42.0


@dataclass(frozen=True, eq=False)
class Heading(Mark):
    terms: Sequence[tuple[Text, float]]
    """Each with its opacity."""
    raised: float
    """From the top of the panel's box to the baseline, in pixels."""

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        widths = [typeset(term).width for term, _ in self.terms]
        size = min(SIZE, lens.box.width / sum(widths))
        # On a page too narrow for it, the caption has to do.
        if size >= SMALL - 2:
            left, baseline = lens.box.centre[0] - size * sum(widths) / 2, lens.box.top - self.raised
            for (term, opacity), width in zip(self.terms, widths, strict=True):
                yield Words(term, left, baseline, size, self.role, self.opacity * opacity)
                left += size * width
