"""Progress on standard error, with results on standard output."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


class Bar:
    def __init__(self, progress: Progress, title: str, total: int) -> None:
        self._progress, self._task = progress, progress.add_task(title, total=total)

    def advance_to(self, done: int) -> None:
        self._progress.update(self._task, completed=done, refresh=True)

    def result(self, line: str) -> None:
        """Print above the bar, when both share a terminal."""
        self._progress.update(self._task, visible=False, refresh=True)
        print(line, flush=True)
        self._progress.update(self._task, visible=True)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Bar]:
    console = Console(stderr=True)
    with Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(compact=True, elapsed_when_finished=True),
        TextColumn("left"),
        console=console,
        # A refreshing thread would not be safe beside the fork that starts the workers.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
        transient=True,
        disable=not console.is_terminal,
    ) as progress:
        yield Bar(progress, title, total)
