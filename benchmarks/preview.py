"""How quickly the preview answers, as a real browser sees it.

    python -m benchmarks.preview [TABLE...]

An answer is timed from the key or pointer event until the browser has drawn the new picture.
"""

import sys
import time

import numpy as np

from scenes import CORE
from tests.preview.driving import Tab, chromium, preview

SCREEN = {"width": 1920, "height": 1080}
SAMPLES = 40
TARGETS = {
    "first picture, s": "≤ 3",
    "step, ms": "≤ 100",
    "scrub, ms": "≤ 100",
    "orbit, ms": "≤ 50",
    "drag a point, ms": "≤ 50",
    "drag the candidate, ms": "≤ 50",
    "playing, frames a second": "≥ 30",
}
# A task queued from an animation frame runs once that frame has been drawn.
STOPWATCH = """{
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.pictures = [];
    viewer.on("picture", () => pictures.push(performance.now()));
    let stop;
    viewer.on("picture", () => stop?.());
    window.answerTo = (type) => {
        window.answer = new Promise((done) => addEventListener(type, ({ timeStamp }) => {
            stop = () => drawn().then(() => done(performance.now() - timeStamp));
        }, { capture: true, once: true }));
    };
}"""


def answer(tab: Tab, event: str, action, *arguments) -> float:
    tab.page.evaluate("(type) => answerTo(type)", event)
    action(*arguments)
    return tab.ask("answer")


def steps(tab: Tab) -> list[float]:
    """Forward to the end of the scene, finishing each move early, and back again."""
    count, times = tab.ask("viewer.steps.length") - 1, []
    for key in ["ArrowRight"] * count + ["ArrowLeft"] * count:
        times.append(answer(tab, "keydown", tab.page.keyboard.press, key))
        tab.press(*[key] * (key == "ArrowRight"))
    return times


def moves(tab: Tab, start: np.ndarray, shifts: np.ndarray, event="pointermove") -> list[float]:
    tab.hold(start, shifts[-1])
    times = [answer(tab, event, tab.page.mouse.move, *(start + shift)) for shift in shifts]
    tab.let_go()
    return times


def scrubs(tab: Tab) -> list[float]:
    box = tab.page.locator("#scrubber").bounding_box()
    start = np.array([box["x"] + 2, box["y"] + box["height"] / 2])
    shares = np.random.default_rng(0).permutation(np.linspace(0.02, 0.98, SAMPLES))
    return moves(tab, start, np.outer(shares, (box["width"], 0)))


def drags(tab: Tab, grip: str) -> list[float]:
    turns = np.linspace(0, 2 * np.pi, SAMPLES, endpoint=False)
    tab.press("End")
    shifts = 40 * np.column_stack([np.cos(turns), np.sin(turns)])
    times = moves(tab, tab.handle(grip), shifts, "pointerrawupdate")
    tab.press("r", "u")
    return times


def slowest_step(tab: Tab) -> float:
    """Pictures a second, in the step that shows fewest."""
    rates = []
    tab.press("Home")
    for _ in range(tab.ask("viewer.steps.length")):
        tab.page.evaluate("pictures.length = 0")
        tab.press("ArrowRight")
        shown = tab.page.evaluate("pictures")
        rates.append(1000 * (len(shown) - 1) / (shown[-1] - shown[0]))
    return min(rates)


def measure(browser, scene: str, table: str) -> list[float]:
    page = browser.new_page(viewport=SCREEN)
    began = time.perf_counter()
    with preview(scene, "--data", table) as server:
        tab = Tab(page, server.address)
        first = time.perf_counter() - began
        tab.ask(STOPWATCH)
        times = [steps(tab), scrubs(tab), *(drags(tab, g) for g in ("view", "point", "candidate"))]
        rate = slowest_step(tab)
        page.close()
    return [first, *(np.percentile(each, 95) for each in times), rate]


def main(tables: list[str]) -> None:
    print("Times in milliseconds are 95th percentiles.\n")
    print("| |", " | ".join(TARGETS), "|\n|---" + "|---:" * len(TARGETS) + "|")
    print("| target |", " | ".join(TARGETS.values()), "|")
    with chromium() as browser:
        for table in tables:
            for scene in CORE:
                first, *rest = measure(browser, scene, table)
                cells = [f"{first:.1f}", *(f"{each:.0f}" for each in rest)]
                print(f"| {scene}, {table} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["toy", "mpg"])
