"""Getting from one value to another."""

from typing import Any


def ease(progress: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


def blend[Value](start: Value, end: Value, share: float) -> Value:
    """Numbers, arrays or named tuples of them; exactly `start` at 0 and exactly `end` at 1."""
    if share in (0, 1):
        return end if share else start
    a: Any = start
    b: Any = end
    if isinstance(a, tuple):
        pairs = zip(a, b, strict=True)
        return type(start)(*(blend(first, second, share) for first, second in pairs))
    return a + share * (b - a)


def early(progress: float) -> float:
    """Fades out over the first half of a move, to make room for what comes `late`."""
    return 1 - min(2 * progress, 1.0)


def late(progress: float) -> float:
    """Fades in over the second half of a move."""
    return max(2 * progress - 1, 0.0)
