# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet
DEMO := .venv/demo.db
SCRIPT := examples/screenplays/the-salt-house.fountain

.PHONY: demo test chromium lint wheel model benchmarks

demo: .venv/.base
	$(BIN)/fabula library add examples/synopses --metadata examples/stories.csv --library $(DEMO)
	$(BIN)/fabula analyze $(SCRIPT) --library $(DEMO)
	$(BIN)/fabula analyze $(SCRIPT) --library $(DEMO) -o report.html
	@echo "The same as a page: report.html"

test: .venv/.dev chromium
	$(BIN)/pytest -q

# Where this has no right to install it, the browser's tests say what is missing.
chromium:
	@for name in $$FABULA_CHROMIUM chromium chromium-browser google-chrome; do \
		command -v $$name > /dev/null && exit; \
	done; \
	if [ "$$(id -u)" = 0 ] && command -v apt-get > /dev/null; then \
		apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium > /dev/null; \
	fi

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Builds the wheel, and tries it in a clean environment.
wheel: .venv/.dev
	$(BIN)/pytest -q -p no:cacheprovider .ci/test_install.py

# Rebuilds every shipped weight. docs/data.md says where the corpora come from.
model: .venv/.dev
	$(if $(DATA),,$(error give the corpora's folder: make model DATA=folder))
	$(INSTALL) --group recipes
	$(BIN)/python recipes/words.py "$(DATA)/mpst/mpst_full_data.csv.gz"
	$(BIN)/python recipes/lines.py "$(DATA)/screenplays/imsdb" --without "$(DATA)/line-labels"
	$(BIN)/python recipes/lexicon.py "$(DATA)/mpst/mpst_full_data.csv.gz"
	$(BIN)/python recipes/mpst.py "$(DATA)/mpst/mpst_full_data.csv.gz" "$(DATA)/films.csv"
	$(BIN)/python recipes/scripts.py "$(DATA)/mpst/mpst_full_data.csv.gz" \
		"$(DATA)/screenplays/index.csv" "$(DATA)/screenplays/imsdb"
	$(BIN)/python recipes/encoder "$(DATA)"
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
	$(INSTALL) --editable ".[all]" --group dev
	@touch $@
