# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet

.PHONY: demo test lint model benchmarks

demo: .venv/.base
	$(BIN)/fabula tag examples/synopses

test: .venv/.dev
	$(BIN)/pytest -q

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Rebuilds every shipped weight. docs/data.md says where the corpora come from.
model: .venv/.dev
	$(if $(DATA),,$(error give the corpora's folder: make model DATA=folder))
	$(INSTALL) --group recipes
	$(BIN)/python recipes/words.py "$(DATA)/mpst/mpst_full_data.csv.gz"
	$(BIN)/python recipes/lines.py "$(DATA)/screenplays/imsdb" --without "$(DATA)/line-labels"
	$(BIN)/python recipes/lexicon.py "$(DATA)/mpst/mpst_full_data.csv.gz"
	$(BIN)/python recipes/tagger.py "$(DATA)/mpst/mpst_full_data.csv.gz" "$(DATA)/films.csv"
	$(BIN)/python recipes/scripts.py "$(DATA)/mpst/mpst_full_data.csv.gz" \
		"$(DATA)/screenplays/index.csv" "$(DATA)/screenplays/imsdb"
	$(BIN)/python recipes/similarity.py "$(DATA)"
	$(BIN)/python recipes/story_types.py "$(DATA)"

# Installs the peers. Each benchmark is then one command: see docs/figures.md.
benchmarks: .venv/.dev
	$(INSTALL) --group benchmarks

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

# PyTorch goes first, at the tested version, so that the extra does not pull in another build.
.venv/.dev: .venv/.base
	$(INSTALL) "pip>=25.1"
	$(INSTALL) torch==2.13.0
	$(INSTALL) --editable ".[train]" --group dev
	@touch $@
