"""Clips into one video, without encoding them again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av

SAMPLE_RATE = 44100


class Take(NamedTuple):
    clip: Path
    sound: Path | None = None
    """Raw 16-bit mono samples, no longer than the clip."""
    chapter: str | None = None
    """The title of the chapter that begins here."""


def join(takes: Sequence[Take], target: Path, fps: int, title: str = "") -> None:
    format, tick = target.suffix.lstrip("."), Fraction(1, fps)
    # With a finer timescale, a chapter of a few minutes would overflow.
    options = {"movflags": "+faststart", "movie_timescale": "6000"} if format == "mp4" else {}
    with av.open(target.absolute(), "w", format=format, options=options) as video:
        starts = [0]
        for take in takes:
            with av.open(take.clip.absolute()) as clip:
                if not video.streams:
                    stream = video.add_stream_from_template(clip.streams.video[0], opaque=True)
                starts.append(starts[-1] + clip.streams.video[0].frames)
        has_sound = any(take.sound for take in takes)
        voice = video.add_stream("aac", SAMPLE_RATE, layout="mono") if has_sound else None
        video.metadata.update({"title": title} if title else {})
        opening = [
            (at, take.chapter) for at, take in zip(starts, takes, strict=False) if take.chapter
        ]
        ends = [*(at for at, _ in opening[1:]), starts[-1]]
        video.set_chapters(
            [
                {"id": at, "start": at, "end": end, "time_base": tick, "metadata": {"title": name}}
                for (at, name), end in zip(opening, ends, strict=False)
            ]
        )
        for take, start, end in zip(takes, starts, starts[1:], strict=False):
            if voice:
                samples = (count * SAMPLE_RATE // fps for count in (start, end))
                video.mux(voice.encode(_sound(take.sound, *samples)))
            for count, packet in enumerate(_packets(take.clip), start):
                packet.stream, packet.time_base = stream, tick
                packet.pts, packet.dts, packet.duration = count, count, 1
                video.mux(packet)
        if voice:
            video.mux(voice.encode(None))


def _packets(clip: Path) -> Iterator[av.Packet[av.VideoStream]]:
    with av.open(clip.absolute()) as source:
        yield from (packet for packet in source.demux(source.streams.video[0]) if packet.size)


def _sound(file: Path | None, start: int, end: int) -> av.AudioFrame:
    frame = av.AudioFrame(format="s16", layout="mono", samples=end - start)
    size = frame.planes[0].buffer_size
    frame.planes[0].update((file.read_bytes() if file else b"")[:size].ljust(size, b"\0"))
    frame.sample_rate, frame.pts, frame.time_base = SAMPLE_RATE, start, Fraction(1, SAMPLE_RATE)
    return frame
