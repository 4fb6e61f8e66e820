PYTHON ?= python3
BIN := .venv/bin
# Without cached bytecode, every command that a test or benchmark starts would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: catalogues install demo play runtime test test-slow lint bench install-check pythons-check windows-check

install: .venv/installed

# Enough to play. The tools for tests take minutes more.
.venv/playable: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	touch $@ .venv/playable

demo: .venv/playable
	$(BIN)/pbem demo

play: .venv/playable
	$(BIN)/pbem play

# Pyodide, which the page's tests and benchmark serve in place of the CDN.
runtime: node_modules/pyodide/package.json

node_modules/pyodide/package.json: pbem/page/runtime.py | install
	npm install --prefix . --no-save --no-package-lock --no-audit --no-fund --ignore-scripts \
	    pyodide@$$($(BIN)/python -c 'from pbem.page.runtime import VERSION; print(VERSION)')
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow"

test-slow: install runtime
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

catalogues: install
	$(BIN)/python -m tools.catalogues $(LANGUAGES)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install runtime
	$(BIN)/python -m bench

install-check:
	PYTHON=$(PYTHON) bash .ci/install-check

pythons-check: install
	bash .ci/pythons-check $(TESTS)

windows-check: install
	bash .ci/windows-check
