"""Scenes into films."""

from collections.abc import Sequence
from itertools import accumulate, islice
from pathlib import Path

from geometry import Data
from olsgeo.cache import Cache
from olsgeo.catalogue import file_stem, find_scene
from olsgeo.choices import Quality, VideoFormat
from olsgeo.video.captions import Cue, subrip
from olsgeo.video.clips import Clip, Source, render_clips
from olsgeo.video.encoding import H264, VP9
from olsgeo.video.film import Film
from scenes.stage.theme_file import find_theme


class Shoot:
    """One scene, checked and ready to render."""

    def __init__(
        self,
        name: str,
        data: Data,
        theme: str | None,
        quality: Quality,
        format: VideoFormat,
        step: str | None,
    ) -> None:
        source = Source.of_scene(name, data, find_theme(theme or find_scene(name).theme or "dark"))
        steps = [source.story.step(step)] if step else source.story.steps
        codec = VP9 if format is VideoFormat.WEBM else H264
        self.clips = [Clip(source, each.name, quality, codec) for each in steps]
        self.stem = "-".join(file_stem(part) for part in (name, step) if part)
        self.story, self._data = source.story, data

    def film(self, cache: Cache) -> Film:
        starts = accumulate((clip.seconds for clip in self.clips), initial=0.0)
        cues = [
            Cue(start, start + clip.seconds, str(clip.step.caption))
            for start, clip in zip(starts, self.clips, strict=False)
        ]
        notices = [*self._data.notices, *self.story.notices]
        return Film(self.stem, subrip(cues), notices, [c.key for c in self.clips if cache.is_on])


def render_films(
    shoots: Sequence[Shoot], scratch: Path, jobs: int | None, cache: Cache
) -> list[tuple[Film, list[Path]]]:
    clips = [clip for shoot in shoots for clip in shoot.clips]
    paths = iter(render_clips(clips, scratch, jobs, cache))
    return [(shoot.film(cache), list(islice(paths, len(shoot.clips)))) for shoot in shoots]
