"""A table and a formula become X and y. pandas and formulaic are imported on first use."""

from dataclasses import replace
from typing import Any

from geometry.data import Data
from geometry.design.bundled import BUNDLED

__all__ = ["BUNDLED", "load"]


def load(source: Any, formula: str | None = None, *, focus: str | None = None, **_: Any) -> Data:
    if not isinstance(source, Data):
        import formulaic
        import pandas as pd

        if isinstance(source, str) and source in BUNDLED:
            source, formula = BUNDLED[source].path, formula or BUNDLED[source].formula
        table = source if isinstance(source, pd.DataFrame) else pd.read_csv(source)
        y, X = formulaic.model_matrix(formula, table)
        source = replace(Data.of(X, y, list(X.columns), y.columns[0]), formula=formula or "")
    return source if focus is None else source.focused_on(focus)
