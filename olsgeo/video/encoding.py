"""Pixels into a clip."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter

from olsgeo.choices import Quality
from scenes.stage.canvas import Pixels
from scenes.stage.shapes import Box


class Codec(NamedTuple):
    name: str
    options: dict[str, str]


# With no B-frames, clips join by shifting their timestamps. A fixed quantiser needs no look ahead,
# which is half of x264's time on such still pictures. Thin lines need the finer colour.
_X264 = "bframes=0:keyint=600:chroma-qp-offset=-4:"
H264 = Codec("libx264", {"preset": "ultrafast", "x264-params": _X264 + "qp=17:ipratio=3:cabac=1"})
SMALL_H264 = Codec("libx264", {"preset": "veryfast", "x264-params": _X264 + "crf=28"})
VP9 = Codec(
    "libvpx-vp9", {"deadline": "realtime", "cpu-used": "7", "crf": "24", "b": "0", "g": "600"}
)
# A converter is slow to set up for a new size, so patches come in few sizes.
PATCH_GRAIN = 96


class ClipWriter:
    def __init__(
        self, container: av.container.OutputContainer, quality: Quality, codec: Codec
    ) -> None:
        stream = container.add_stream(codec.name, rate=quality.fps, options=dict(codec.options))
        assert isinstance(stream, av.VideoStream)
        context = stream.codec_context
        context.width, context.height = quality.size
        context.pix_fmt = "yuv420p"
        context.colorspace, context.color_range = Colorspace.ITU709, ColorRange.MPEG
        context.color_primaries, context.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        # Steps run side by side instead, and one thread gives the same bytes for any --jobs.
        context.thread_count = 1
        self._container, self._stream, self._count = container, stream, 0
        self._frame = av.VideoFrame(*quality.size, "yuv420p")
        self._planes = _planes_of(self._frame)

    def show(self, pixels: Pixels, changed: Iterable[Box]) -> None:
        """Set the picture for the frames that follow, converting only what changed."""
        for box in changed:
            left, width = _widened(box.left, box.width, pixels.shape[1])
            top, height = _widened(box.top, box.height, pixels.shape[0])
            patch = _converter(width, height).reformat(
                av.VideoFrame.from_numpy_buffer(
                    pixels[top : top + height, left : left + width], format="rgba"
                ),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation="AREA",
                threads=1,
            )
            for plane, part, step in zip(self._planes, _planes_of(patch), (1, 2, 2), strict=True):
                plane[top // step :, left // step :][: len(part), : part.shape[1]] = part

    def write_frame(self, is_key: bool = False) -> None:
        self._frame.pict_type = PictureType.I if is_key else PictureType.NONE
        self._frame.pts, self._count = self._count, self._count + 1
        self._container.mux(self._stream.encode(self._frame))

    def flush(self) -> None:
        self._container.mux(self._stream.encode(None))


@contextmanager
def clip_writer(path: Path, quality: Quality, codec: Codec) -> Iterator[ClipWriter]:
    with av.open(path.absolute(), "w", format="mp4") as container:
        writer = ClipWriter(container, quality, codec)
        yield writer
        writer.flush()


def _widened(start: float, length: float, limit: int) -> tuple[int, int]:
    wide = min(PATCH_GRAIN * -(-int(length) // PATCH_GRAIN), limit)
    return min(int(start), limit - wide), wide


@lru_cache(maxsize=64)
def _converter(_width: int, _height: int) -> VideoReformatter:
    return VideoReformatter()


def _planes_of(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.asarray(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]
