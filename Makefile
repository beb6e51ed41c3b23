PYTHON ?= python3
BIN := .venv/bin
DEMO := --graph build/demo.db

.PHONY: install demo test lint neo4j generate bench bench-scale

install: .venv/.installed-test

# The name of the stamp lists the extras.
.venv/.installed-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --editable '.[$*]'
	$(BIN)/python -m compileall -q kgbuild
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

demo: install
	@mkdir -p build && rm -rf build/demo.db*
	$(BIN)/kgbuild ingest examples $(DEMO)
	$(BIN)/kgbuild colleagues "Ingrid Solvhammar" $(DEMO)

test: install
	$(BIN)/pytest -q -rs

# mypy needs the train and stanza extras. Their tests run once they are installed.
lint: .venv/.installed-test,lint,train,stanza
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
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
