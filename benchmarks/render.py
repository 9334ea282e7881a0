"""Every scene at 1080p60: beside the encoder alone, from the cache, and beside stock Manim.

python -m benchmarks.render [SCENE...]
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np

from benchmarks import stock
from benchmarks.timing import seconds
from olsgeo.catalogue import find_scene
from olsgeo.video.encoding import H264
from olsgeo.video.workers import usable_cores
from scenes import SCENES
from scenes.stage import Storyboard
from scenes.stage.canvas import Canvas

FPS = 60
# swscale's bicubic filter with exact rounding and full chroma, as a good player converts.
ACCURATE = 0x4 | 0x40000 | 0x2000


def psnr(decoded: np.ndarray, painted: np.ndarray) -> float:
    return 10 * np.log10(255**2 / max(np.mean((decoded - painted) ** 2), 1e-9))


def replay(video: Path, story: Storyboard) -> tuple[float, float, float]:
    """The encoder's time shared among the cores, and the least PSNR of luma and of RGB."""
    encoder = av.CodecContext.create(H264.name, "w")
    encoder.width, encoder.height, encoder.pix_fmt = 1920, 1080, "yuv420p"
    encoder.options, encoder.thread_count, encoder.framerate = dict(H264.options), 1, FPS
    moments = [(step.name, progress) for step in story.steps for progress in step.moments(FPS)]
    spent, canvas, qualities = 0.0, Canvas(1920, 1080), []
    with av.open(video) as source:
        for index, frame in enumerate(source.decode(video=0)):
            start = time.thread_time()
            encoder.encode(frame)
            spent += time.thread_time() - start
            if index % (2 * FPS) == FPS:
                canvas.paint(story.layout(*moments[index]))
                painted = canvas.pixels[..., :3].astype(np.float32)
                luma = 16 + painted @ np.array([0.2126, 0.7152, 0.0722]) * 219 / 255
                rgb = frame.to_ndarray(format="rgb24", interpolation=ACCURATE)
                qualities.append((psnr(frame.to_ndarray()[:1080], luma), psnr(rgb, painted)))
    return spent / usable_cores(), *np.min(qualities, axis=0)


def row(name: str, folder: Path) -> str:
    scene = find_scene(name)
    story = scene.storyboard()
    cold, again = (seconds("olsgeo", "render", name, folder=folder) for _ in range(2))
    video = folder / "renders" / f"{name}.mp4"
    encoding, luma, rgb = replay(video, story)
    cells = [
        f"`{name}`, {story.duration:.0f} s",
        f"{cold:.1f}",
        f"{encoding:.1f}",
        f"{again / cold:.0%}",
        f"{FPS * story.duration / cold:.0f}",
        f"{8e-6 * video.stat().st_size / story.duration:.1f}",
        f"{luma:.0f} / {rgb:.1f}",
        "",
    ]
    if hasattr(stock, scene.__name__):
        moving = sum(move.seconds for step in story.steps for move in step.moves if move.changes)
        theirs = seconds("manim", "-qh", stock.__file__, scene.__name__, folder=folder)
        cells[-1] = f"{moving / cold / (stock.SECONDS / theirs):.0f}×"
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| Scene | Cold, s | Encoder, s | Again | Frames a second | Mbit/s | dB | Stock |")
    print("|---" * 8 + "|")
    for name in sys.argv[1:] or SCENES:
        with TemporaryDirectory() as folder:
            print(row(name, Path(folder)), flush=True)
