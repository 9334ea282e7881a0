"""Each step is a clip of its own, so that steps render side by side and are cached one by one."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

from geometry import Data
from olsgeo.cache import Cache, file_digest, key_of
from olsgeo.catalogue import code_of, find_scene
from olsgeo.choices import Quality
from olsgeo.progress import progress_bar
from olsgeo.video.encoding import H264, Codec, clip_writer
from olsgeo.video.workers import Tick, run_jobs
from scenes.stage import Step, Storyboard
from scenes.stage.canvas import Canvas
from scenes.stage.theme import Theme


@dataclass(frozen=True, eq=False)
class Source:
    """A storyboard, as something from which another process can make it again."""

    make: Callable[[Theme], Storyboard[Any]]
    theme: Theme
    fingerprint: str = ""
    """Of the data and the code that `make` uses."""

    @classmethod
    def of_scene(cls, name: str, data: Data, theme: Theme) -> Self:
        numbers = data.X.tobytes(), data.y.tobytes(), data.names, data.formula, data.focus
        fingerprint = key_of(name, *numbers, *map(file_digest, code_of(name)))
        return cls(partial(_storyboard, name, data), theme, fingerprint)

    @cached_property
    def story(self) -> Storyboard[Any]:
        return self.make(self.theme)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "story"}


@dataclass(frozen=True, eq=False)
class Clip:
    source: Source
    name: str
    quality: Quality
    codec: Codec = H264
    least_seconds: float = 0.0
    """The step's last picture is held until then."""

    @property
    def step(self) -> Step:
        return self.source.story.step(self.name)

    @cached_property
    def moments(self) -> list[float]:
        moments = self.step.moments(self.quality.fps)
        return moments + [1.0] * (round(self.least_seconds * self.quality.fps) - len(moments))

    @property
    def seconds(self) -> float:
        return len(self.moments) / self.quality.fps

    @cached_property
    def key(self) -> str:
        """The layouts at a few moments speak for the words, and whatever else a scene has read."""
        story, step, theme = self.source.story, self.step, self.source.theme
        ends = list(accumulate((move.seconds for move in step.moves), initial=0.0))
        layouts = [story.layout(self.name, min(end / step.duration, 1)) for end in (*ends, 1e9)]
        shapes = [[shape.key for shape in layout.shapes] for layout in layouts]
        font = theme.font and file_digest(Path(theme.font))
        timing = self.name, ends, step.duration, len(self.moments)
        return key_of(
            self.source.fingerprint, theme, font, self.quality, self.codec, timing, shapes
        )

    def write(self, path: Path, cache: Cache, tick: Tick) -> None:
        story, step, canvas = self.source.story, self.step, Canvas(*self.quality.size)
        is_held = False
        with clip_writer(path, self.quality, self.codec) as writer:
            for progress in self.moments:
                tick()
                if not is_held:
                    writer.show(canvas.pixels, canvas.paint(story.layout(self.name, progress)))
                was_held, is_held = is_held, progress * step.duration >= step.moving_time
                # The picture that is looked at longest is encoded afresh, and more finely.
                writer.write_frame(is_key=is_held and not was_held)
        if cache.is_on:
            cache.put(self.key, path.read_bytes())


def render_clips(
    clips: Sequence[Clip], scratch: Path, jobs: int | None, cache: Cache
) -> list[Path]:
    """A file in `scratch` for each clip."""
    paths = {clip: scratch / f"{id(clip)}.clip" for clip in clips}
    missing = []
    for clip, path in paths.items():
        if cache.is_on and (stored := cache.get(clip.key)):
            path.write_bytes(stored)
        else:
            missing.append(clip)
    # Long clips go first, so that no core is left idle at the end.
    missing.sort(key=lambda clip: -2 * clip.step.moving_time - clip.seconds)
    work = [partial(clip.write, paths[clip], cache) for clip in missing]
    total = sum(len(clip.moments) for clip in missing)
    with progress_bar("Rendering", total) as advance_to, closing(run_jobs(work, jobs)) as progress:
        for frames in progress:
            advance_to(frames)
    return list(paths.values())


def _storyboard(name: str, data: Data, theme: Theme) -> Storyboard[Any]:
    return find_scene(name).storyboard(data, theme=theme)
