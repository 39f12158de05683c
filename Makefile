PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
FRESH := dist/fresh
PRETTIER := npx --yes prettier@3.10.3

.PHONY: run dev test test-wheel check format bench fuzz pins

run: .venv/installed
	$(BIN)/python manage.py serve --port $(PORT) $(if $(LAN),--lan)

# With data of its own, so that trying something out cannot harm a real table's.
dev: export DJANGO_SETTINGS_MODULE = sheets.site.dev
dev: export ROLLWRIGHT_DATA_DIR = $(CURDIR)/.dev
dev: export DATABASE_URL =
dev: .venv/installed
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py runserver $(PORT)

test: .venv/installed-dev
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m pytest -n auto $(ARGS)

# The same tests on the wheel, with the newest dependencies that its ranges allow.
test-wheel: .venv/installed-dev
	rm -rf $(FRESH)
	$(BIN)/python -m build --quiet --wheel --no-isolation --outdir $(FRESH)
	$(BIN)/python -m venv $(FRESH)/.venv
	cp -R docs tests manage.py pyproject.toml $(FRESH)
	cd $(FRESH) && $(BIN)/python -m pip install --quiet --upgrade pip
	cd $(FRESH) && $(BIN)/python -m pip install --quiet --group dev "$$(ls *.whl)[postgres]"
	cd $(FRESH) && $(BIN)/python -m tests.chromium
	cd $(FRESH) && $(BIN)/python -m pytest -n auto -m "not checkout" $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint --check templates
	$(PRETTIER) --check static/css static/js

format: .venv/installed-dev
	$(BIN)/ruff format .
	-$(BIN)/djlint --reformat --quiet templates # which fails whenever it changes a file
	$(PRETTIER) --write --log-level warn static/css static/js

bench: .venv/installed-dev
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.benchmarks $(if $(JSON),--json $(JSON)) $(ONLY)

fuzz: .venv/installed-dev
	FUZZ_CASES=10000 $(BIN)/python -m pytest -n auto -k generated_bad $(ARGS)

pins:
	uv pip compile -q --upgrade --universal --python-version 3.11 --no-header pyproject.toml -o requirements.txt
	uv pip compile -q --upgrade --universal --python-version 3.11 --no-header pyproject.toml --extra postgres --group dev -c requirements.txt --no-annotate -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) manage.py --help >/dev/null # which refuses too old a Python
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@ .venv/installed
