import gc

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def cache_of_its_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLSGEO_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_collection_finish():
    # Otherwise each collection of garbage searches every library that the tests import.
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="walk every frame of every table")
    parser.addoption("--all-tables", action="store_true", help="five moments on every table")
