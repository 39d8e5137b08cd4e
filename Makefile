PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test lint lock bench train words

run: install
	$(BIN)/parceldesk serve --open

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# pyproject.toml holds the one list of dependencies. This pins it.
lock: .venv/installed-dev
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

# After a change to data/examples.
train: .venv/installed-dev
	$(BIN)/python -m support_tools.agent.reading.train

# After a change to what shoppers read. It adds the new phrases to data/translations, for you to fill in.
words: .venv/installed-dev
	$(BIN)/pybabel -q extract -k phrase -k plural:1,2 -c Translators: --no-location --omit-header -o .venv/words.pot support_tools
	for file in data/translations/*.po; do \
		$(BIN)/pybabel -q update -i .venv/words.pot -o $$file -l $$(basename $$file .po) --ignore-obsolete --ignore-pot-creation-date; \
	done

bench: .venv/installed-dev benchmarks/.venv/installed
	$(BIN)/python -m benchmarks.speed

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@

# The peers live apart: they are no dependency of the product.
benchmarks/.venv/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv benchmarks/.venv
	benchmarks/.venv/bin/pip install -q -r $<
	touch $@
