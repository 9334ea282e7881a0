"""The base Scene, and the animation that plays a step in any Manim scene."""

from typing import Any, ClassVar

import manim

from geometry import Data
from geometry.design import load
from scenes.stage.painter import Board
from scenes.stage.storyboard import Storyboard
from scenes.stage.theme import themed
from scenes.stage.theme_file import ThemeLike, find_theme


class PlayStep(manim.Animation):
    """The moves of one step, without its closing hold.

    Pass the `board` of an earlier step to go on in the same place.
    """

    def __init__(
        self,
        story: Storyboard[Any],
        step: str,
        board: Board | None = None,
        **options: Any,
    ) -> None:
        self.story, self.step = story, story.step(step)
        self.board = board or Board()
        # Manim's cache cannot see all of a step's code, and would serve stale clips.
        manim.config.disable_caching = True
        defaults: dict[str, Any] = {"run_time": self.step.moving_time, "rate_func": manim.linear}
        super().__init__(self.board, **(defaults | options))

    def create_starting_mobject(self) -> manim.Mobject:
        return manim.Mobject()

    def interpolate_mobject(self, alpha: float) -> None:
        progress = self.rate_func(alpha) * self.step.moving_time / self.step.duration
        self.board.show_layout(self.story.layout(self.step.name, progress, self.board.page))


class StagedScene(manim.Scene):
    """A Manim scene whose steps come from `script`. Subclass a scene to change these fields."""

    data: ClassVar[Any] = "toy"
    """A `Data`, a bundled name, a file, a DataFrame or a fitted statsmodels OLS result."""
    formula: ClassVar[str | None] = None
    focus: ClassVar[str | None] = None
    theme: ClassVar[ThemeLike | None] = None
    """By default, dark in a video and light in a figure."""

    def __init__(
        self, data: Any = None, formula: str | None = None, focus: str | None = None, **options: Any
    ) -> None:
        self._source = data, formula, focus
        self.story = self.storyboard(*self._source)
        super().__init__(**options)

    @staticmethod
    def script(data: Data) -> Storyboard[Any]:
        """The scene itself: its steps on this data."""
        raise NotImplementedError("A scene defines script(data), which returns a Storyboard.")

    @classmethod
    def table(
        cls, data: Any = None, formula: str | None = None, focus: str | None = None, **reading: Any
    ) -> Data:
        """This data, or else the scene's own. `reading` is as for `load`."""
        if data is None:
            data, formula, focus = cls.data, formula or cls.formula, focus or cls.focus
        return load(data, formula, focus=focus, **reading)

    @classmethod
    def storyboard(
        cls,
        data: Any = None,
        formula: str | None = None,
        focus: str | None = None,
        theme: ThemeLike | None = None,
    ) -> Storyboard[Any]:
        """The scene's frames, with no renderer and no files."""
        with themed(find_theme(theme or cls.theme or "dark")):
            return cls.script(cls.table(data, formula, focus))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str | bytes]:
        return self.storyboard(*self._source, self.theme or "light")._repr_mimebundle_()

    def construct(self) -> None:
        background, board = manim.ManimColor(self.story.theme.background), Board()
        self.camera.background_color = background  # type: ignore[union-attr]
        for step in self.story.steps:
            self.next_section(step.name)
            self.play(PlayStep(self.story, step.name, board))
            # Manim rounds a wait down to whole frames.
            self.wait(step.duration - step.moving_time + 1e-6)
