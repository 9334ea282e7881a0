"""Clips as one animated GIF."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import av.filter
from av.video.reformatter import VideoReformatter

from olsgeo.choices import Quality

# Browsers slow down a GIF whose frames are shorter than a fiftieth of a second.
GIF_FPS = 25


def _frames(clips: Sequence[Path]) -> Iterator[av.VideoFrame]:
    converter = VideoReformatter()
    for clip in clips:
        with av.open(str(clip)) as source:
            yield from (
                converter.reformat(frame, format="rgb32") for frame in source.decode(video=0)
            )


def join_as_gif(clips: Sequence[Path], target: Path, quality: Quality) -> None:
    """In two passes, one for the palette, so that no frames wait in memory."""
    stride = -(-quality.fps // GIF_FPS)
    tick = Fraction(stride, quality.fps)
    width, height = quality.size

    def source(graph: av.filter.Graph, width: int, height: int) -> av.filter.context.FilterContext:
        return graph.add_buffer(width=width, height=height, format="rgb32", time_base=tick)

    def timed_frames() -> Iterator[av.VideoFrame]:
        for count, frame in enumerate(islice(_frames(clips), 0, None, stride)):
            frame.pts, frame.time_base = count, tick
            yield frame

    survey = av.filter.Graph()
    survey.link_nodes(
        source(survey, width, height), survey.add("palettegen"), survey.add("buffersink")
    )
    survey.configure()
    for frame in islice(timed_frames(), 0, None, 5):
        survey.push(frame)
    survey.push(None)

    graph = av.filter.Graph()
    pictures, palette = source(graph, width, height), source(graph, 16, 16)
    mapper = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    pictures.link_to(mapper, 0, 0)
    palette.link_to(mapper, 0, 1)
    mapper.link_to(graph.add("buffersink"))
    graph.configure()
    colours = survey.vpull()
    colours.pts = 0
    palette.push(colours)
    palette.push(None)
    with av.open(str(target), "w", format="gif") as gif:
        stream = gif.add_stream("gif", rate=1 / tick)
        assert isinstance(stream, av.VideoStream)
        context = stream.codec_context
        context.width, context.height, context.pix_fmt = width, height, "pal8"
        for frame in timed_frames():
            pictures.push(frame)
            gif.mux(stream.encode(graph.vpull()))
        gif.mux(stream.encode(None))
