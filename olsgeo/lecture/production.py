"""What a lecture's outputs share: its slides, their speech and their clips."""

from dataclasses import dataclass
from pathlib import Path

from olsgeo.cache import Cache
from olsgeo.choices import Quality
from olsgeo.lecture.file import Lecture, Part
from olsgeo.lecture.narration import Narrator, Speech
from olsgeo.progress import progress_bar
from olsgeo.video.clips import Clip, render_clips
from olsgeo.video.encoding import Codec
from olsgeo.video.joining import Take
from scenes.stage import Step
from scenes.stage.figure import StillFigure


@dataclass(frozen=True, eq=False)
class Slide:
    part: Part
    step: Step
    speech: Speech | None = None

    @property
    def text(self) -> str:
        return " ".join(self.part.texts[self.step.name].split())

    @property
    def opens_part(self) -> bool:
        return self.step is self.part.steps[0]

    def still(self, format: str) -> bytes:
        return StillFigure(self.part.source.story.layout(self.step.name)).as_bytes(format)

    def clip(self, quality: Quality, codec: Codec) -> Clip:
        return Clip(
            self.part.source,
            self.step.name,
            quality,
            codec,
            self.speech.seconds if self.speech else 0,
        )


class Production:
    def __init__(
        self, lecture: Lecture, quality: Quality, scratch: Path, jobs: int | None, cache: Cache
    ) -> None:
        self.lecture, self.quality, self.scratch = lecture, quality, scratch
        self.slides = [Slide(part, step) for part in lecture.parts for step in part.steps]
        self._jobs, self._cache = jobs, cache
        self._takes: dict[tuple[Quality, str], list[Take]] = {}

    def narrate(self, voice: str) -> None:
        narrator = Narrator(voice, self._cache)
        with progress_bar("Narrating", len(self.slides)) as advance_to:
            for index, slide in enumerate(self.slides):
                recording = slide.part.recordings.get(slide.step.name)
                speech = narrator.narrate(
                    slide.step.notes, recording, self.scratch / f"{index}.pcm"
                )
                self.slides[index] = Slide(slide.part, slide.step, speech)
                advance_to(index + 1)

    def takes(self, quality: Quality, codec: Codec) -> list[Take]:
        """One for each slide, rendered once however many outputs ask."""
        if (key := (quality, str(codec))) not in self._takes:
            folder = self.scratch / f"clips-{len(self._takes)}"
            folder.mkdir()
            clips = [slide.clip(quality, codec) for slide in self.slides]
            paths = render_clips(clips, folder, self._jobs, self._cache)
            sounds = [slide.speech and slide.speech.samples for slide in self.slides]
            self._takes[key] = list(map(Take, paths, sounds, strict=True))
        return self._takes[key]

    def file(self, suffix: str) -> Path:
        return self.scratch / f"{self.lecture.path.stem}.{suffix}"
