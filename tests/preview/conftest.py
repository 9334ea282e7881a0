import pytest

from olsgeo.preview.programme import Source, of_scenes
from olsgeo.preview.studio import Studio
from olsgeo.preview.tables import Dropped
from tests.preview.driving import Tab, chromium, preview


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    return Studio(of_scenes("projection", Source()), Dropped(tmp_path_factory.mktemp("dropped")))


@pytest.fixture(scope="session")
def server():
    with preview() as process:
        yield process


# Playwright runs an event loop in this thread, so it must not outlive the tests that need it.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_tab(browser, server):
    tabs = []

    def opened(address=server.address, device=None, **place):
        page = browser.new_page(viewport={"width": 1280, "height": 720}, **device or {})
        tabs.append(Tab(page, address, **place))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert not [fault for tab in tabs for fault in tab.faults]
