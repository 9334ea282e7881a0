"""The same columns, with an outcome that has been changed on purpose."""

from dataclasses import replace

import numpy as np

from geometry.arrays import frozen
from geometry.fit import Fit
from geometry.line_fit import LineFit


def lifted(line: LineFit, row: int, by: float) -> LineFit:
    """The plain fit once one observation's y is raised by so much.

    >>> from geometry import Data
    >>> line = LineFit.of_whole(Data.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6]))
    >>> lifted(line, 2, 7.0).fit.beta
    array([3., 3.])
    """
    if not by:
        return line
    y = frozen(line.data.y + by * (np.arange(len(line.y)) == row))
    return replace(line, data=replace(line.data, fit=Fit.of(line.data.X, y)), y=y)
