"""A lecture as a vector PDF to print."""

import io
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from pypdf import PdfWriter

from olsgeo.lecture.file import Part
from olsgeo.lecture.parts import CardPart, QuestionPart
from olsgeo.lecture.production import Production
from scenes.stage import Storyboard
from scenes.stage.cards import formula_of
from scenes.stage.figure import SAVING, StillFigure
from scenes.stage.layout import Layout
from scenes.stage.page import Page
from scenes.stage.shapes import Discs, Shape, Stroke, Words
from scenes.stage.sheet import A4
from scenes.stage.text import Text, as_text
from scenes.stage.theme import THEMES, Role, Theme, themed
from scenes.stage.typeset import typeset, wrap

# A frame of the video spans the text.
MARGIN, WIDTH = 230.0, 1920.0
UNIT = A4[0] / (WIDTH + 2 * MARGIN)
PAPER = Page(A4[0] / UNIT, A4[1] / UNIT, unit=UNIT)
TITLE, HEADING, BODY, LEADING = 96.0, 60.0, 43.0, 1.32


class Flow:
    """Blocks one under another, on as many pages as they need."""

    def __init__(self) -> None:
        self.pages: list[list[Shape]] = [[]]
        self.bookmarks: list[tuple[str, int]] = []
        self._top = MARGIN

    def heading(self, title: str, room: float) -> None:
        """It stays with so much of what follows."""
        self._top += HEADING
        self._make_room(2 * HEADING + room)
        self.bookmarks.append((title, len(self.pages) - 1))
        self.paragraph(title, HEADING, "column")

    def paragraph(
        self, words: str, size: float = BODY, role: Role = "ink", is_point: bool = False
    ) -> None:
        indent = 1.2 * size * is_point
        lines = [
            line
            for part in words.splitlines()
            for line in wrap(as_text(" ".join(part.split())), (WIDTH - indent) / size, evenly=False)
        ]
        for index, line in enumerate(lines):
            dot = Discs(np.array([[size / 3, 0.72 * size]]), "column", 1.0, size / 9)
            self.block(
                [Words(line, indent, size, size, role), *[dot] * (is_point and not index)],
                LEADING * size,
            )
        self._top += 0.4 * BODY

    def formula(self, formula: Text) -> None:
        _, width, top, bottom = typeset(formula)
        size = min(1.25 * BODY, WIDTH / width)
        words = Words(formula, (WIDTH - size * width) / 2, size * (0.3 - top), size, "fit")
        self.block([words], size * (bottom - top + 0.9))

    def picture(self, layout: Layout) -> None:
        size = np.array([layout.page.width, layout.page.height])
        edge = Stroke(size * [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]], "muted", 0.35, 2.0)
        self._make_room(size[1] + 3 * BODY)
        self.block([edge, *layout.shapes], size[1] + 0.5 * BODY)

    def block(self, shapes: list[Shape], height: float) -> None:
        self._make_room(height)
        self.pages[-1] += [shape.moved(np.array([MARGIN, self._top])) for shape in shapes]
        self._top += height

    def _make_room(self, height: float) -> None:
        if self._top + height > PAPER.height - MARGIN:
            self.pages.append([])
            self._top = MARGIN


def write_handout(production: Production) -> list[Path]:
    lecture, flow, answers = production.lecture, Flow(), []
    theme = _for_paper(lecture.theme)
    with themed(theme):
        flow.paragraph(lecture.title, TITLE)
        for part in lecture.parts:
            if isinstance(part.written, QuestionPart):
                answers.append(part.written.answer)
                flow.heading(part.title, 3 * BODY)
                flow.paragraph(f"{len(answers)}. {part.written.question}")
            elif isinstance(part.written, CardPart):
                _card(flow, part.title, part.written, lecture.title)
            else:
                _scene(flow, part, theme)
        if answers:
            flow.heading("Answers", 3 * BODY)
        for number, answer in enumerate(answers, 1):
            flow.paragraph(f"{number}. {answer}")
        for number, shapes in enumerate(flow.pages, 1):
            foot = PAPER.width / 2, PAPER.height - MARGIN / 2
            shapes.append(Words(as_text(str(number)), *foot, 0.85 * BODY, "muted"))

    draft = io.BytesIO()
    details = {"Title": lecture.title, "CreationDate": None}
    with matplotlib.rc_context(SAVING), PdfPages(draft, metadata=details) as pages:
        for shapes in flow.pages:
            pages.savefig(StillFigure(Layout(PAPER, theme, shapes, {}, lecture.title, "")))
    handout = PdfWriter(clone_from=draft)
    for title, page in flow.bookmarks:
        handout.add_outline_item(title=title, page_number=page)
    handout.write(production.file("pdf"))
    return [production.file("pdf")]


def _card(flow: Flow, title: str, card: CardPart, lecture: str) -> None:
    if title == lecture and not flow.bookmarks:
        flow.bookmarks.append((title, 0))
    else:
        flow.heading(title, 4 * BODY)
    for point in card.points:
        flow.paragraph(point, is_point=True)
    if card.formula:
        flow.formula(formula_of(card.formula))
    flow.paragraph(card.notes, role="muted")


def _scene(flow: Flow, part: Part, theme: Theme) -> None:
    story: Storyboard[object] = part.source.make(theme)
    flow.heading(part.title, 1080 + 4 * BODY if part.key_steps else 0)
    for name in part.key_steps:
        flow.picture(story.layout(name))
        flow.paragraph(story.step(name).notes)


def _for_paper(theme: Theme) -> Theme:
    is_dark = sum(theme.rgb("background")) < 1.5
    return replace(THEMES["light"], font=theme.font, dashed=theme.dashed) if is_dark else theme
