"""A formula over the main picture, whose numbers change with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scenes.stage.digits import Digits
from scenes.stage.frame import Panel
from scenes.stage.marks import Mark
from scenes.stage.page import SMALL, Place
from scenes.stage.shapes import Box, Shape, Words
from scenes.stage.text import Text, text
from scenes.stage.tween import ease, late
from scenes.stage.typeset import typeset
from scenes.stage.views import FlatView, Lens

BAR, UNDER_BAR = Place("main", Box(0, 0, 1, 0.1)), Place("main", Box(0, 0.1, 1, 1))
LARGEST, FULL_WIDTH = 50.0, 1100.0
WHOLE_DEGREES = Digits(0, unit="°")


class Term(NamedTuple):
    text: Text
    opacity: float = 1.0
    room: float = 1.0
    """The share of its width that the terms after it leave free."""

    @classmethod
    def entering(cls, words: Text, share: float) -> Term:
        """The others make room, and then it fades in."""
        return cls(words, late(share), ease(2 * share))


@dataclass(frozen=True, eq=False)
class Formula(Mark):
    terms: Sequence[Term]

    @property
    def text(self) -> Text:
        return sum((term.text for term in self.terms if term.opacity), Text())

    def shapes(self, lens: Lens) -> Iterator[Shape]:
        box, widths = lens.box, [term.room * typeset(term.text).width for term in self.terms]
        size = min(LARGEST, max(0.75 * box.height, SMALL), box.width / sum(widths))
        # On a page too narrow for it, the caption has to do.
        if size < SMALL - 2 and box.width < FULL_WIDTH:
            return
        left = box.left
        for (words, opacity, _), width in zip(self.terms, widths, strict=True):
            yield Words(words, left, box.top + size, size, self.role, self.opacity * opacity)
            left += size * width


def formula_bar(*formulas: tuple[Text | Sequence[Term], float]) -> Panel:
    """Each with its opacity."""
    marks = [
        Formula([Term(words)] if isinstance(words, Text) else words, opacity=opacity, key="formula")
        for words, opacity in formulas
    ]
    return Panel("formula", BAR, FlatView(), marks)


def three_digits(size: float) -> Digits:
    """For numbers of about this size."""
    rounded = float(f"{abs(size):.3g}")
    return Digits.resolving(rounded / 100, rounded)


def combination(terms: Iterable[tuple[float, Digits, Text]]) -> Text:
    """ŷ as so much of each named column."""
    words = text("$ŷ$ = ")
    for index, (amount, digits, name) in enumerate(terms):
        if index:
            is_negative = str(digits(amount)).startswith("−")
            words, amount = words + (" − " if is_negative else " + "), abs(amount)
        words += digits(amount).coloured("fit") + " · " + name.coloured("column")
    return words
