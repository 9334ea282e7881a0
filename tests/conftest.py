from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="walk every frame of every table")
    parser.addoption("--all-tables", action="store_true", help="five moments on every table")
