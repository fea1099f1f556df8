PYTHON ?= python3
BIN := .venv/bin
# With the tests' settings, which keep away from your data folder.
MANAGE := DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py
BIOME := npx --yes @biomejs/biome@2.6.11

TRANSLATIONS := $(wildcard scorekeeper/locale/*/LC_MESSAGES/*.po)

.PHONY: run test test-postgres lint format messages schema bench bench-postgres

run: .venv/installed
	$(BIN)/scorekeeper serve --lan $(ARGS)

test: .venv/installed-dev
	$(BIN)/python tests/support/chromium.py
	$(BIN)/pytest $(ARGS)

# The same tests on PostgreSQL, less those whose database makes no difference.
test-postgres: .venv/installed-dev
	$(BIN)/python tests/support/postgres.py $(BIN)/pytest tests --ignore tests/browser --ignore tests/rules $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIOME) ci
	$(MANAGE) messages --check

format: .venv/installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIOME) check --write

messages: .venv/installed-dev
	$(MANAGE) messages

schema: .venv/installed-dev
	$(BIN)/pytest -q tests/promises -k nothing_was_removed
	$(MANAGE) spectacular --file docs/openapi.yaml

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

bench-postgres: .venv/installed-dev
	$(BIN)/python tests/support/postgres.py $(BIN)/python -m benchmarks $(or $(ARGS),streams writes tables faults)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt $(TRANSLATIONS) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt $(TRANSLATIONS) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
