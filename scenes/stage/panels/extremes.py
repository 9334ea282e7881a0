"""A sample of rows for plots whose point is the odd ones, which a random sample would miss."""

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from scenes.stage.frame import Note
from scenes.stage.panels.plot import sample
from scenes.stage.text import as_text

AT_EACH_END = 10


def with_extremes(*measures: Array) -> NDArray[np.intp]:
    """The usual sample, and the rows at both ends of each measure."""
    orders = [np.argsort(measure, kind="stable") for measure in measures]
    ends = [end for order in orders for end in (order[:AT_EACH_END], order[-AT_EACH_END:])]
    return np.union1d(sample(len(measures[0])), np.concatenate(ends))


def extremes_notes(drawn: int, count: int, opacity: float) -> list[Note]:
    said = as_text(f"extremes and a sample: {drawn} of {count:,}")
    return [Note(said, opacity)] * (drawn < count)
