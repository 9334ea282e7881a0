"""Scenes into video files, each step a clip of its own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from geometry import Data
from olsgeo.captions import subrip
from olsgeo.catalogue import file_stem, find_scene
from olsgeo.choices import Quality, VideoFormat
from olsgeo.encoding import clip_writer, join
from olsgeo.files import workshop
from olsgeo.workers import Tick, run_jobs
from scenes.stage import Step, Storyboard
from scenes.stage.canvas import Canvas
from scenes.stage.theme import Theme


@dataclass(frozen=True, eq=False)
class Video:
    scene: str
    data: Data
    theme: Theme
    quality: Quality = Quality.HIGH
    format: VideoFormat = VideoFormat.MP4
    step: str | None = None

    @cached_property
    def story(self) -> Storyboard[Any]:
        return find_scene(self.scene).storyboard(self.data, theme=self.theme)

    @property
    def steps(self) -> Sequence[Step]:
        return self.story.steps if self.step is None else [self.story.step(self.step)]

    @property
    def stem(self) -> str:
        return "-".join(file_stem(name) for name in (self.scene, self.step) if name)

    @property
    def frame_count(self) -> int:
        return sum(len(step.moments(self.quality.fps)) for step in self.steps)

    def write_clip(self, name: str, path: Path, tick: Tick) -> None:
        step, canvas = self.story.step(name), Canvas(*self.quality.size)
        is_held = False
        with clip_writer(path, self.quality, self.format) as writer:
            for progress in step.moments(self.quality.fps):
                tick()
                if not is_held and canvas.paint(self.story.layout(name, progress)):
                    writer.show(canvas.pixels)
                is_held = progress * step.duration >= step.moving_time
                writer.write_frame()

    def __getstate__(self) -> dict[str, Any]:
        """A storyboard holds functions, so a process that starts afresh builds its own."""
        return {name: value for name, value in vars(self).items() if name != "story"}


def render(
    videos: Sequence[Video], folder: Path, jobs: int, report: Callable[[int], None]
) -> Iterator[Path]:
    """Yields each video's file once it is in place. `report` hears how many frames are done."""
    with workshop(folder) as scratch:
        # Long clips go first, so that no core is left idle at the end.
        order = [
            (video, step.name)
            for video in videos
            for step in sorted(video.steps, key=lambda step: -step.moving_time)
        ]
        clips = {part: scratch / f"{index}.clip" for index, part in enumerate(order)}
        work = [partial(video.write_clip, name, clips[video, name]) for video, name in order]
        waiting = list(videos)
        with closing(run_jobs(work, jobs)) as progress:
            for frames, finished in progress:
                report(frames)
                busy = {video for index, (video, _) in enumerate(order) if index not in finished}
                while waiting and waiting[0] not in busy:
                    video = waiting.pop(0)
                    own = [clips[video, step.name] for step in video.steps]
                    yield _assemble(video, own, scratch, folder)


def _assemble(video: Video, clips: list[Path], scratch: Path, folder: Path) -> Path:
    film, captions = scratch / f"{video.stem}.{video.format}", scratch / f"{video.stem}.srt"
    join(clips, film, video.quality, video.format)
    captions.write_text(subrip(video.steps), encoding="utf-8")
    placed = film.replace(folder / film.name)
    captions.replace(folder / captions.name)
    return placed
