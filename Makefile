PYTHON ?= python3
BIN := .venv/bin
# Without cached bytecode, every command that a test or benchmark starts would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test test-slow lint bench install-check windows-check

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	touch $@

demo: install
	$(BIN)/pbem demo

test: install
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow"

test-slow: install
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m bench

install-check:
	PYTHON=$(PYTHON) bash .ci/install-check

windows-check: install
	bash .ci/windows-check
