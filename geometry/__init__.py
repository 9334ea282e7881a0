"""The numbers of least squares, as immutable values. Nothing here draws."""

from geometry.column_space import ColumnSpace
from geometry.data import Data
from geometry.errors import InputError
from geometry.fit import Fit
from geometry.line_fit import LineFit
from geometry.loss import Loss
from geometry.slice import Slice

__all__ = ["ColumnSpace", "Data", "Fit", "InputError", "LineFit", "Loss", "Slice"]
