"""The one way in, for every kind of source."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from geometry.data import Data
from geometry.design.bundled import BUNDLED
from geometry.design.focus import focused
from geometry.design.numerals import MARKS
from geometry.design.results import from_result, is_result
from geometry.errors import InputError, listed


def load(
    source: Any,
    formula: str | None = None,
    *,
    focus: str | None = None,
    missing: str | Iterable[str] | None = None,
    decimal: str | None = None,
) -> Data:
    """Fit a bundled name, a path or a DataFrame, giving a `Model`; or take a finished fit as it is.

    A finished fit is a `Data` or a statsmodels OLS result. `missing` lists the texts that mark a
    gap, in place of the usual ones, and `decimal` is "point" or "comma".

    >>> load("toy").fit.beta
    array([2., 1.])
    """
    if isinstance(source, Data) or is_result(source):
        if formula is not None:
            raise InputError("A formula needs a table to apply to. Give one with --data.")
        data = source if isinstance(source, Data) else from_result(source)
    else:
        data = _fit_table(source, formula, missing, decimal)
    return data if focus is None else focused(data, focus)


def _fit_table(
    source: Any, formula: str | None, missing: str | Iterable[str] | None, decimal: str | None
) -> Data:
    if isinstance(source, str) and source.lower() in BUNDLED:
        bundled = BUNDLED[source.lower()]
        source, decimal = bundled.path, "point"
        formula = bundled.formula if formula is None else formula
    elif isinstance(source, str | os.PathLike):
        source = _existing(os.fspath(source))
    elif not (isinstance(source, Mapping) or hasattr(source, "columns")):
        raise InputError(
            f"Cannot read data from a {type(source).__name__}. Give a bundled name, a path, a "
            "DataFrame or a statsmodels OLS result; for arrays, give Data.of(X, y)."
        )
    if decimal is not None and decimal not in MARKS:
        raise InputError.unknown("decimal mark", decimal, MARKS)
    if missing is not None:
        given = (
            missing if isinstance(missing, Iterable) and not isinstance(missing, str) else [missing]
        )
        missing = tuple(str(text).strip() for text in given)

    from geometry.design.build import build

    return build(source, formula, missing, MARKS.get(decimal or ""))


def _existing(typed: str) -> Path:
    # Unlike Path's methods, these do not raise for an unknown user or an overlong name.
    path = os.path.expanduser(typed)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(
            f"There is no file {typed!r}. Give the path of a CSV, TSV or xlsx file, or a bundled "
            f"table: {listed(list(BUNDLED))}."
        )
    return Path(path)
