PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-full lint gallery bench setup browser

demo: setup
	$(BIN)/olsgeo render

test: setup browser
	$(BIN)/pytest -n auto -q

test-full: setup browser
	$(BIN)/pytest -n auto -q --full

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: setup
	$(BIN)/python scripts/gallery.py

bench: setup browser
	$(BIN)/python benchmarks/render.py
	$(BIN)/python benchmarks/preview.py
	$(BIN)/python benchmarks/sizes.py

browser:
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh chromium

setup: .venv/installed

.venv/installed: pyproject.toml
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
