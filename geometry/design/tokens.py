"""The words of a formula."""

import re
from typing import NamedTuple

from geometry.errors import InputError

# Anything that is not punctuation may be in a name: dots, accents and every script.
_LETTER = r"""[^\s~+\-−*/:^(),=\[\]{}<>!&|%@;`"'“”‘’]"""
_TOKEN = re.compile(
    rf"""
      (?: `(?P<quoted>(?:[^`]|``)+)` | Q\(\s*(?P<q>["'])(?P<patsy>.+?)(?P=q)\s*\) )
    | (?P<text> "[^"]*" | '[^']*' | “[^”]*” | ‘[^’]*’ )
    | (?P<number> (?>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?) (?!{_LETTER}) )
    | (?P<name> {_LETTER}+ )
    | (?P<symbol> \*\* | [=!<>]= | \S )
    """,
    re.VERBOSE,
)
_OPENERS = set("`\"'“‘")
_SYNONYMS = {"^": "**", "−": "-"}


class Token(NamedTuple):
    kind: str
    """"name", "text", "number" or "symbol"."""
    value: str

    def is_symbol(self, *symbols: str) -> bool:
        return self.kind == "symbol" and self.value in symbols


def tokens(formula: str) -> list[Token]:
    """
    >>> [token.value for token in tokens("`Leaf area` ~ I(sun.days^2)")]
    ['Leaf area', '~', 'I', '(', 'sun.days', '**', '2', ')']
    """
    return [_token(match) for match in _TOKEN.finditer(formula)]


def spelled(name: str) -> str:
    """The column's name as a formula must write it."""
    match = _TOKEN.fullmatch(name)
    is_bare = match and match["name"] and name != "."
    return name if is_bare else "`" + name.replace("`", "``") + "`"


def _token(match: re.Match[str]) -> Token:
    if name := match["quoted"] or match["patsy"]:
        return Token("name", name.replace("``", "`"))
    value = match[0]
    if value in _OPENERS:
        raise InputError(f"The formula opens a {value} and never closes it. Add the other one.")
    if match["text"]:
        return Token("text", value[1:-1])
    kind = "symbol" if value == "." else str(match.lastgroup)
    return Token(kind, _SYNONYMS.get(value, value))
