PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := $(shell find puzzlekit plugins -name '*.py')

.PHONY: run test lint bench clean

run: $(VENV)/installed $(VENV)/kernels
	$(BIN)/puzzlekit solve minesweeper --seed 1 --watch --delay 0.01

test: $(VENV)/with-test $(VENV)/kernels
	$(BIN)/pytest -n auto --maxprocesses 4

lint: $(VENV)/with-test $(VENV)/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/with-bench $(VENV)/kernels
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/with-%: $(VENV)/installed
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

# Numba's cache does not notice a change to a function that a kernel calls in another file.
$(VENV)/kernels: $(VENV)/installed $(shell grep -l 'puzzlekit\.kernel\|numba' $(SOURCES))
	find plugins -name '*.nb[ic]' -delete
	touch $@
