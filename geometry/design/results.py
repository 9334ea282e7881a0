"""The data behind a fitted statsmodels result. statsmodels itself is never imported."""

import ast
import re
from dataclasses import replace
from typing import Any

import numpy as np

from geometry.arrays import length
from geometry.data import Data
from geometry.design.labels import distinct, label
from geometry.design.limits import check_design, check_table
from geometry.errors import InputError


def is_result(source: object) -> bool:
    return type(source).__module__.startswith("statsmodels.")


def from_result(result: Any) -> Data:
    model = getattr(result, "model", None)
    if model is None:
        raise InputError("That statsmodels object is not a result. Call .fit() and pass that.")
    if "OLS" not in [kind.__name__ for kind in type(model).__mro__]:
        raise InputError(
            f"That is a {type(model).__name__} fit, and the pictures are true only of ordinary "
            "least squares. Fit it with OLS."
        )
    if model.exog is None:
        raise InputError("That result's data was removed. Fit it again, without remove_data().")
    check_table("That fit", len(model.exog), 0)
    check_design("That fit", *model.exog.shape)
    names = distinct(map(_readable, model.exog_names))
    data = Data.of(model.exog, model.endog, names, _readable(model.endog_names))
    # statsmodels loses digits on hard designs, so only a fit of another class is doubted.
    is_plain = type(getattr(result, "_results", result)).__name__ == "OLSResults"
    miss = length(data.X @ np.asarray(result.params) - data.fit.fitted)
    if not is_plain and miss > 1e-8 * length(data.y):
        raise InputError("That fit is penalised or constrained, not least squares. Use .fit().")
    return replace(data, left_out=len(getattr(model.data, "missing_row_idx", ())))


def _readable(name: object) -> str:
    # The colons of an interaction are the ones outside brackets.
    return " × ".join(map(_readable_factor, re.split(r":(?![^(\[]*[)\]])", str(name))))


def _readable_factor(text: str) -> str:
    text = re.sub(r"""Q\((["'])(.+?)\1\)""", r"\2", text).replace("`", "")
    if match := re.fullmatch(r"(?:C\(([^,]+).*\)|(.+))\[(?:[TS]\.)?(.+)\]", text):
        return f"{_readable_factor(match[1] or match[2])} {match[3]}"
    if not re.fullmatch(r"(I|center|np\.\w+)\(.+\)", text):
        return "Intercept" if text == "const" else text
    try:
        return label(ast.parse(text.replace("np.", ""), mode="eval").body)
    except SyntaxError:
        return text
