"""Pixels into clips, and clips into one video."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import av.filter
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter

from olsgeo.choices import Quality, VideoFormat
from scenes.stage.canvas import Pixels

# With no B-frames, clips join by shifting their timestamps. Thin lines need the finer colour.
H264 = "libx264", {"preset": "superfast", "crf": "16", "bf": "0", "g": "600", "chromaoffset": "-6"}
VP9 = "libvpx-vp9", {"deadline": "realtime", "cpu-used": "7", "crf": "24", "b": "0", "g": "600"}
# Browsers slow down a GIF whose frames are shorter than a fiftieth of a second.
GIF_FPS = 25


class ClipWriter:
    def __init__(
        self, container: av.container.OutputContainer, quality: Quality, is_webm: bool
    ) -> None:
        codec, options = VP9 if is_webm else H264
        stream = container.add_stream(codec, rate=quality.fps, options=dict(options))
        assert isinstance(stream, av.VideoStream)
        context = stream.codec_context
        context.width, context.height = quality.size
        context.pix_fmt = "yuv420p"
        context.colorspace, context.color_range = Colorspace.ITU709, ColorRange.MPEG
        context.color_primaries, context.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        # Steps run side by side instead, and one thread gives the same bytes on any machine.
        context.thread_count = 1
        self._container, self._stream, self._converter = container, stream, VideoReformatter()
        self._frame: av.VideoFrame | None = None
        self._count = 0

    def show(self, pixels: Pixels) -> None:
        """Set the picture for the frames that follow."""
        self._frame = self._converter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation="AREA",
            threads=1,
        )

    def write_frame(self) -> None:
        assert self._frame
        self._frame.pts, self._count = self._count, self._count + 1
        self._container.mux(self._stream.encode(self._frame))

    def flush(self) -> None:
        self._container.mux(self._stream.encode(None))


@contextmanager
def clip_writer(path: Path, quality: Quality, format: VideoFormat) -> Iterator[ClipWriter]:
    with av.open(str(path), "w", format="mp4") as container:
        writer = ClipWriter(container, quality, format is VideoFormat.WEBM)
        yield writer
        writer.flush()


def join(clips: Sequence[Path], target: Path, quality: Quality, format: VideoFormat) -> None:
    if format is VideoFormat.GIF:
        _join_as_gif(clips, target, quality)
        return
    options = {"movflags": "+faststart"} if format is VideoFormat.MP4 else {}
    with av.open(str(target), "w", format=format.value, options=options) as video:
        with av.open(str(clips[0])) as first:
            stream = video.add_stream_from_template(first.streams.video[0], opaque=True)
        for count, packet in enumerate(_packets(clips)):
            packet.stream, packet.time_base = stream, Fraction(1, quality.fps)
            packet.pts, packet.dts, packet.duration = count, count, 1
            video.mux(packet)


def _packets(clips: Sequence[Path]) -> Iterator["av.Packet[av.VideoStream]"]:
    for clip in clips:
        with av.open(str(clip)) as source:
            yield from (packet for packet in source.demux(video=0) if packet.size)


def _frames(clips: Sequence[Path]) -> Iterator[av.VideoFrame]:
    converter = VideoReformatter()
    for clip in clips:
        with av.open(str(clip)) as source:
            yield from (
                converter.reformat(frame, format="rgb32") for frame in source.decode(video=0)
            )


def _join_as_gif(clips: Sequence[Path], target: Path, quality: Quality) -> None:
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
