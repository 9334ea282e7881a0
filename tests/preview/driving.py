"""Running the preview and working its page as a user does. The benchmark uses this too."""

import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
from playwright.sync_api import sync_playwright

from tests.command import OLSGEO

PATIENCE = 90
BROWSERS = "chromium", "chromium-browser", "google-chrome"


@contextmanager
def preview(*arguments, cwd=None):
    """The process, with the `address` that it printed."""
    command = [*OLSGEO, "preview", "--no-open", "--port", "0", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=cwd, text=True, **pipes) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address, process.stderr.read()
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


@contextmanager
def chromium():
    """The one on the PATH, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path) as browser,
    ):
        yield browser


class Tab:
    def __init__(self, page, address, **place):
        self.page, self.faults = page, []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.goto(f"{address}#{urlencode(place)}")
        self.settle()

    def ask(self, expression):
        """An expression in the page's `viewer` and `player`, which must not take for ever."""
        return self.page.evaluate(f"""Promise.race([
            import("/main.js").then(async ({{ viewer, player }}) => {expression}),
            new Promise((_, fail) => setTimeout(fail, {1000 * PATIENCE}, "The page hangs.")),
        ])""")

    def settle(self):
        """Until the picture has caught up with all that was done, and any move has ended."""
        self.ask("""{
            do {
                await viewer.settled;
                await new Promise(requestAnimationFrame);
            } while (!viewer.offer || viewer.isBusy || player.playing);
        }""")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    @property
    def place(self):
        """As the address has it."""
        query = dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))
        return query["scene"], query["step"], float(query["t"])

    def number(self, name):
        """As the panel of numbers shows it."""
        written = self.page.locator(f"#numbers dt:text-is('{name}') + dd").text_content()
        return np.array(written.replace("−", "-").split(","), dtype=float).squeeze()

    def pixels(self):
        return self.page.evaluate("document.querySelector('#picture').toDataURL()")

    def handle(self, grip, index=0):
        """Where it is on the screen. For a view, its middle."""
        handles = self.ask("viewer.picture.handles")
        pixels = np.array(next(each["pixels"] for each in handles if each["grip"] == grip))
        box = self.page.locator("#picture").bounding_box()
        pixel = pixels.mean(axis=0) if grip == "view" else pixels[index]
        return (box["x"], box["y"]) + pixel * box["width"] / 1920

    def hold(self, start, shift):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*(start + shift), steps=3)
        self.settle()

    def let_go(self):
        self.page.mouse.up()
        self.settle()

    def drag(self, start, shift):
        self.hold(start, shift)
        self.let_go()
