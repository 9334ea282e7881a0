"""Caption files."""

from collections.abc import Iterable
from datetime import timedelta

import srt

from scenes.stage import Step

# SubRip has no escapes, and players act on <tags> and {overrides}; lookalikes keep names as text.
_INERT = str.maketrans("<>{}\\", "‹›❴❵⧵")


def subrip(steps: Iterable[Step]) -> str:
    subtitles, start = [], timedelta()
    for index, step in enumerate(steps, 1):
        end = start + timedelta(seconds=step.duration)
        subtitles.append(srt.Subtitle(index, start, end, str(step.caption).translate(_INERT)))
        start = end
    return srt.compose(subtitles)
