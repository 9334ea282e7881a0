"""Words and digits for scenes that show a whole model rather than one line."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from geometry import Data, LineFit
from scenes.stage.digits import Digits
from scenes.stage.panels.readouts import Readouts
from scenes.stage.text import Text, as_text, unbroken
from scenes.stage.typeset import typeset
from scenes.stage.wording import Wording, shortened

SHARE = Digits(3)
# For rows that all bring their own digits.
FIXED_READOUTS = Readouts([])


def data_line(data: Data, *remarks: str) -> Text:
    plain = Wording(LineFit(data, "plain", data.y, data.y, None)).data_line
    return as_text("  ·  ").join([plain, *map(unbroken, remarks)])


def narrowed(names: Sequence[str], ems: float) -> list[str]:
    """Each name shortened until it is no wider than this."""
    forms = [shortened(names, limit) for limit in range(int(3 * ems), 5, -2)]

    def fitting(name: str) -> str:
        fits = (form[name] for form in forms if typeset(as_text(form[name])).width <= ems)
        return next(fits, forms[-1][name])

    return list(map(fitting, names))


def digits_for(values: ArrayLike) -> Digits:
    """Three digits of the largest."""
    size = float(np.abs(np.asarray(values)).max())
    return Digits.resolving(size / 100, size)
