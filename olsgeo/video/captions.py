"""Caption files."""

import html
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

import srt

# SubRip has no escapes, and players act on <tags> and {overrides}; lookalikes keep names as text.
_INERT = str.maketrans("<>{}\\", "‹›❴❵⧵")


class Cue(NamedTuple):
    start: float
    end: float
    text: str

    def after(self, seconds: float) -> Cue:
        return Cue(self.start + seconds, self.end + seconds, self.text)

    @property
    def times(self) -> list[timedelta]:
        return [timedelta(seconds=round(time, 3)) for time in (self.start, self.end)]

    @property
    def line(self) -> str:
        return " ".join(self.text.split())


def subrip(cues: Iterable[Cue]) -> str:
    return srt.compose(srt.Subtitle(None, *cue.times, cue.line.translate(_INERT)) for cue in cues)


def web_vtt(cues: Iterable[Cue]) -> str:
    blocks = ["WEBVTT"]
    for cue in cues:
        times = " --> ".join(map(srt.timedelta_to_srt_timestamp, cue.times)).replace(",", ".")
        blocks.append(f"{times}\n{html.escape(cue.line, quote=False)}")
    return "\n\n".join(blocks) + "\n"
