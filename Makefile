PYTHON ?= python3
BIN := .venv/bin
# The tests fill the cores already, so more threads would only wait.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --dist worksteal -q

.PHONY: demo test test-full lint gallery bench setup browser

demo: setup
	$(BIN)/olsgeo render

test: setup browser
	$(PYTEST)

test-full: setup browser
	$(PYTEST) --full

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: setup
	$(BIN)/python scripts/gallery.py

bench: setup browser
	$(BIN)/python -m benchmarks.render
	$(BIN)/python -m benchmarks.preview
	$(BIN)/python -m benchmarks.sizes

browser:
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh chromium

setup: .venv/installed

.venv/installed: pyproject.toml
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
