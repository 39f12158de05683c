PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test check bench fuzz pins

run: .venv/installed
	$(BIN)/python manage.py serve --port $(PORT) $(if $(LAN),--lan)

test: .venv/installed-dev
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m pytest -n auto $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.benchmarks $(if $(JSON),--json $(JSON)) $(ONLY)

fuzz: .venv/installed-dev
	FUZZ_CASES=10000 $(BIN)/python -m pytest -n auto -k generated_bad $(ARGS)

pins:
	uv pip compile -q --universal --python-version 3.11 --no-header pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header pyproject.toml --extra postgres --group dev -c requirements.txt --no-annotate -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@ .venv/installed
