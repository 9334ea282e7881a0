"""Numbers as people write them, with either decimal mark."""

import re

MARKS = {"point": ".", "comma": ","}
_TYPOGRAPHIC = str.maketrans("−–－＋．，’", "---+.,'")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    # Groups of three, or of two as in India, always ending in three.
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '])(?:\d{{2,3}}(?P=gap))*\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def number(text: str, mark: str) -> float | None:
    """The nearest float, or None if the text is not a number with this decimal mark.

    >>> number("1,234.5", "."), number("−1 234,5", ","), number("1,5", ".")
    (1234.5, -1234.5, None)
    """
    if not text.isascii():
        text = text.translate(_TYPOGRAPHIC)
    match = _PATTERNS[mark].fullmatch(text)
    if not match:
        return None
    digits = text.replace(match["gap"], "") if match["gap"] else text
    return float(digits.replace(mark, "."))
