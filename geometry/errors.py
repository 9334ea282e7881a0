"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

LONGEST_LIST = 20


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""

    @classmethod
    def unknown(cls, kind: str, name: str, known: Iterable[str]) -> Self:
        """No `kind` has this name: offer the nearest names, or else list them."""
        names = list(known)
        by_folded = {each.casefold(): each for each in names}
        nearest = [by_folded[match] for match in get_close_matches(name.casefold(), by_folded)]
        if nearest:
            remedy = f"Did you mean {' or '.join(map(repr, nearest))}?"
        else:
            remedy = f"Choose from: {listed(names)}."
        return cls(f"There is no {kind} named {name!r}. {remedy}")


def listed(names: list[str]) -> str:
    rest = len(names) - LONGEST_LIST
    return ", ".join(names[:LONGEST_LIST]) + (f" and {rest:,} more" if rest > 0 else "")
