"""Finding the column of X that a user means."""

import re
import unicodedata

from geometry.data import Data
from geometry.design.model import Model
from geometry.errors import InputError


def focused(data: Data, typed: str) -> Data:
    """By a column's own name if possible, else the first column made from what is named."""
    own = [{name} for name in data.names]
    if isinstance(data, Model):
        own = [{name, key} for name, key in zip(data.names, data.keys, strict=True)]
        made_from = [set(aliases) for aliases in data.aliases]
    else:
        made_from = [set(re.findall(r"[\w.]+", name)) for name in data.names]
    wanted = _loose(typed)
    for matches in (
        [typed in names for names in own],
        [typed in names for names in made_from],
        [wanted in map(_loose, names) for names in own],
        [wanted <= frozenset().union(*map(_loose, names)) for names in made_from],
    ):
        if found := [j for j, is_match in enumerate(matches) if is_match]:
            column = next((j for j in found if j in data.predictors), found[0])
            return data.focused_on(data.names[column])
    if wanted == _loose(data.response):
        raise InputError(f"{typed!r} is the response. Focus on a term to the right of ~.")
    if not data.predictors:
        raise InputError(f"{data.formula} has no slope to focus on. Leave the focus out.")
    raise InputError.unknown("term", typed, (data.names[j] for j in data.predictors))


def _loose(term: str) -> frozenset[str]:
    """The factors of a product in any order, whatever their case, spacing and notation."""
    text = re.sub(r"[\s`\"']|\b(np|numpy)\.", "", term).replace("**", "^")
    text = re.sub(r"(?<![⁰¹²³⁴-⁹])(?=[⁰¹²³⁴-⁹])", "^", text)
    factors = re.split(r"[:×*]", unicodedata.normalize("NFKC", text).casefold())
    return frozenset(factors)
