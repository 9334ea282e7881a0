"""1080p60 beside stock Manim, beside the encoder alone, and from the cache."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import stock
from timing import seconds

from olsgeo.catalogue import find_scene
from olsgeo.video.encoding import H264
from olsgeo.video.workers import usable_cores

FPS = 60


def encoding_alone(video: Path) -> float:
    """The encoder's processor time on the video's frames, shared among the cores."""
    encoder = av.CodecContext.create(H264.name, "w")
    encoder.width, encoder.height, encoder.pix_fmt = 1920, 1080, "yuv420p"
    encoder.options, encoder.thread_count, encoder.framerate = dict(H264.options), 1, FPS
    spent = 0.0
    with av.open(video) as source:
        for frame in source.decode(video=0):
            start = time.thread_time()
            encoder.encode(frame)
            spent += time.thread_time() - start
    return spent / usable_cores()


def compare(name: str, folder: Path) -> str:
    scene = find_scene(name)
    story = scene.storyboard()
    moving = sum(move.seconds for step in story.steps for move in step.moves if move.changes)
    cold, again = (seconds("olsgeo", "render", name, folder=folder) for _ in range(2))
    theirs = seconds("manim", "-qh", stock.__file__, scene.__name__, folder=folder)
    video = folder / "renders" / f"{name}.mp4"
    cells = [
        f"`{name}`, {story.duration:.0f} s",
        f"{cold:.1f} s",
        f"{encoding_alone(video):.1f} s",
        f"{again / cold:.0%}",
        f"{8e-6 * video.stat().st_size / story.duration:.1f}",
        f"{moving / cold / (stock.SECONDS / theirs):.0f}×",
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| Scene | Cold | Encoding alone | Again | Mbit/s | Beside stock Manim |")
    print("|---" * 6 + "|")
    for name in ("projection", "loss-bowl"):
        with TemporaryDirectory() as folder:
            print(compare(name, Path(folder)), flush=True)
