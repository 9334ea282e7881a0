"""The kinds of part in a lecture file, as they are written."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from geometry import Data, InputError
from geometry.design import BUNDLED
from olsgeo.catalogue import find_scene
from scenes.stage import Storyboard, cards
from scenes.stage.settings import folded
from scenes.stage.text import as_text
from scenes.stage.theme import Theme, themed


class DataSettings(msgspec.Struct, kw_only=True):
    data: str | None = None
    formula: str | None = None
    focus: str | None = None
    missing: list[str] | str | None = None
    decimal: str | None = None


class ScenePart(DataSettings):
    scene: str
    title: str = ""
    steps: list[str] = []
    handout: list[str] | None = None
    captions: dict[str, str] = {}
    notes: dict[str, str] = {}
    audio: dict[str, str] = {}

    def inherit(self, lecture: DataSettings) -> None:
        """Take the lecture's table unless it has its own, and with it the formula unless it has."""
        if self.data is None:
            for name in ("data", "missing", "decimal") + ("formula", "focus") * (not self.formula):
                if getattr(self, name) is None:
                    setattr(self, name, getattr(lecture, name))

    def settle(self, folder: Path, is_trusted: bool) -> None:
        """Make paths relative to the lecture file, and names indifferent to letter case."""
        if ".py" in self.scene:
            if not is_trusted:
                raise InputError(f"{self.scene} is Python code. If you trust it, give --trust.")
            self.scene = str(folder / self.scene)
        else:
            self.scene = self.scene.strip().lower()
        if self.data and self.data.lower() not in BUNDLED:
            self.data = str((folder / self.data).absolute())
        self.captions, self.notes, self.audio = map(folded, (self.captions, self.notes, self.audio))

    def table(self) -> Data:
        return find_scene(self.scene).table(
            self.data, self.formula, self.focus, missing=self.missing, decimal=self.decimal
        )

    def storyboard(self, data: Data, theme: Theme) -> Storyboard[Any]:
        story = find_scene(self.scene).storyboard(data, theme=theme)
        steps = {
            step.name: step for step in [story.step(name) for name in self.steps] or story.steps
        }
        if self.steps and len(steps) < len(self.steps):
            raise InputError("A step is named twice. For a repeat, add another part.")
        for name, caption in self.captions.items():
            if (step := story.step(name)).name in steps:
                steps[step.name] = replace(step, caption=as_text(" ".join(caption.split())))
        for name, notes in self.notes.items():
            if (step := story.step(name)).name in steps:
                steps[step.name] = replace(steps[step.name], notes=notes)
        return story.retold(steps.values(), as_text(" ".join(self.title.split())))


class CardPart(msgspec.Struct):
    card: str
    points: list[str] = []
    formula: str = ""
    notes: str = ""
    audio: str = ""

    @property
    def texts(self) -> dict[str, str]:
        sentences = [each.strip() for each in (self.card, *self.points) if each.strip()]
        return {"card": " ".join(s if s[-1] in ".?!:" else s + "." for s in sentences)}

    @property
    def recordings(self) -> dict[str, str]:
        return {"card": self.audio}

    def storyboard(self, lecture: str, theme: Theme) -> Storyboard[Any]:
        with themed(theme):
            notes = self.notes or self.texts["card"]
            return cards.card(self.card, self.points, self.formula, notes, lecture)


class QuestionPart(msgspec.Struct):
    question: str
    answer: str
    title: str = "Check yourself"
    notes: dict[str, str] = {}
    audio: dict[str, str] = {}

    @property
    def texts(self) -> dict[str, str]:
        return {"question": self.question, "answer": self.answer}

    @property
    def recordings(self) -> dict[str, str]:
        return folded(self.audio)

    def storyboard(self, lecture: str, theme: Theme) -> Storyboard[Any]:
        notes = self.texts | folded(self.notes)
        for name in notes.keys() - self.texts.keys():
            raise InputError.unknown("step", name, self.texts)
        with themed(theme):
            return cards.question(
                self.title, self.question, self.answer, [*notes.values()], lecture
            )


Written = ScenePart | CardPart | QuestionPart
KINDS: dict[str, type[Written]] = {"scene": ScenePart, "card": CardPart, "question": QuestionPart}
