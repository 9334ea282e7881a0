PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-full lint setup

demo: setup
	$(BIN)/olsgeo render

test: setup
	$(BIN)/pytest -n auto -q

test-full: setup
	$(BIN)/pytest -n auto -q --full

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
