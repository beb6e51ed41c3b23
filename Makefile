PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
DEMO := --graph build/demo.db

.PHONY: install demo test test-lowest lint neo4j generate bench bench-scale

EXTRAS := test
install: $(VENV)/.installed-$(EXTRAS)

# The name of the stamp lists the extras.
$(VENV)/.installed-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --editable '.[$*]'
	$(BIN)/python -m compileall -q kgbuild
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

demo: install
	@mkdir -p build && rm -rf build/demo.db*
	$(BIN)/kgbuild ingest examples $(DEMO)
	$(BIN)/kgbuild colleagues "Ingrid Solvhammar" $(DEMO)

test: install
	$(BIN)/pytest -q -rs

# Every test, on the lowest version of each package that pyproject.toml allows.
test-lowest:
	UV_RESOLUTION=lowest-direct $(MAKE) test VENV=.venv-lowest EXTRAS=test,train,stanza

# mypy needs the train and stanza extras. Their tests run once they are installed.
lint: $(VENV)/.installed-test,lint,train,stanza
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

neo4j: install
	@$(BIN)/python tools/neo4j_server.py

generate: install
	$(BIN)/python -m tools.generate

# make bench [DATA=FOLDER] [SECTIONS="peers workers"]
bench: install
	$(BIN)/python -m benchmarks.speed $(if $(DATA),--data $(DATA)) $(SECTIONS)

bench-scale: SECTIONS = scale questions
bench-scale: bench
