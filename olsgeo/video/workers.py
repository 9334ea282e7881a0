"""Jobs in parallel processes that count their work, and stop when the command does."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from geometry import InputError

Tick = Callable[[], None]
Job = Callable[[Tick], None]
REPORT_SECONDS = 0.1
# A forked worker starts with the libraries loaded and the scenes built; only Linux forks safely.
_CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")

_shared: dict[str, Any] = {}


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def run_jobs(jobs: Sequence[Job], processes: int | None) -> Generator[int]:
    """Start the jobs in order, and yield the ticks so far until they are done."""
    if not jobs:
        return
    # One slot for each job needs no lock, which a killed worker would never release.
    ticks = multiprocessing.RawArray("q", len(jobs))
    stopping = multiprocessing.RawValue("b", False)
    pool = ProcessPoolExecutor(
        min(processes or usable_cores(), len(jobs)),
        _CONTEXT,
        initializer=_start,
        initargs=(jobs, ticks, stopping),
    )
    try:
        waiting = {pool.submit(_run, index) for index in range(len(jobs))}
        while waiting:
            done, waiting = wait(waiting, REPORT_SECONDS, FIRST_COMPLETED)
            for future in done:
                future.result()
            yield sum(ticks)
    except BrokenProcessPool as error:
        raise InputError(
            "A rendering process was killed, perhaps for want of memory. Try again with --jobs 1."
        ) from error
    finally:
        stopping.value = True
        pool.shutdown(cancel_futures=True)


def _start(jobs: Sequence[Job], ticks: Any, stopping: Any) -> None:
    _shared.update(jobs=jobs, ticks=ticks, stopping=stopping)
    # Ctrl-C reaches every process; only the command acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(index: int) -> None:
    def tick() -> None:
        if _shared["stopping"].value:
            raise CancelledError
        _shared["ticks"][index] += 1

    _shared["jobs"][index](tick)
