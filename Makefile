# Every target sets up what it needs: uv, the Python packages, a browser, the JavaScript tools.

export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/node_modules/.bin:$(PATH):$(CURDIR)/.tools/uv/bin:$(CURDIR)/.tools/temporal/bin
# The tests start the command hundreds of times; without cached bytecode each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE
SHELL := /bin/bash
JOBS ?= 2

.PHONY: demo test lint format benchmark python browser tools

demo: browser
	cdp-replay demo

test: lint browser
	.ci/setup test-programs
	.ci/setup frameworks
	pytest --numprocesses $(JOBS) --dist worksteal --durations 10

lint: python tools
	ruff check
	ruff format --check
	mypy
	lint-imports
	pytest --quiet tests/test_import_cycles.py
	eslint --max-warnings 0
	tsc

format: python
	ruff check --fix
	ruff format
	python -m protocol.facades

benchmark: browser tools
	uv sync --quiet --group benchmarks
	npm install --prefix benchmarks/speed --silent --no-audit --no-fund
	python -m benchmarks.speed

python:
	.ci/setup python

browser: python
	.ci/setup browser

tools:
	.ci/setup node
