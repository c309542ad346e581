PYTHON ?= python3
FRAUDSQL_DB ?= fraudsql.duckdb
export FRAUDSQL_DB
BIN := .venv/bin
VERSION := $(shell cat .python-version)

# What each goal adds to the install. All the goals of a run share one install, so none can race.
extras.test := test
extras.test-slow := test
extras.test-postgres := test
extras.test-spark := test spark
extras.lint := test lint
extras.benchmark := benchmark spark
EXTRAS := $(sort $(foreach goal,$(MAKECMDGOALS),$(extras.$(goal))))

.PHONY: build test test-slow test-postgres test-spark lint benchmark clean install

build: install
	$(BIN)/dbt build
	$(BIN)/fraudsql report --out report.html
	@echo
	@$(BIN)/python -m fraudsql.summary "$(FRAUDSQL_DB)"
	@echo
	@echo "Open report.html in a browser for the charts."
	@echo "Next, after \`. .venv/bin/activate\`:"
	@echo "  duckdb $(FRAUDSQL_DB) -f analysis/missed_frauds.sql   which frauds got through"
	@echo "  fraudsql check                                         recompute it all in NumPy"
	@echo "  fraudsql train your_transactions.csv                   train on your own table"

# pytest also runs `dbt build`, with the dbt tests, into a database of its own.
test: install
	$(BIN)/pytest --numprocesses auto --dist loadgroup -m "not slow and not postgres"

test-slow: install
	$(BIN)/pytest --numprocesses auto --dist loadgroup -m slow

test-postgres: install
	$(BIN)/pytest -m postgres

test-spark: install
	$(BIN)/pytest --numprocesses auto --dist loadgroup --engine=spark

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfmt --check --quiet analysis macros models tests/dbt
	$(BIN)/dbt parse --use-v2-parser --quiet

benchmark: install
	$(BIN)/python benchmarks/all.py

clean:
	rm -rf target logs benchmarks/work

# uv doesn't read pip's settings, so it is told of pip's mirror.
MIRROR = .uv/bin/python -m pip config list | sed -n "s/.*\.index-url='\(.*\)'/\1/p" | head -n 1
UV = UV_INDEX_URL="$${UV_INDEX_URL:-$$($(MIRROR))}" .uv/bin/uv --system-certs
stop = { echo "$(1)" >&2; exit 1; }

# Read as requirements, an install that is up to date costs no time and no network.
install: .uv/bin/uv
	@$(BIN)/python -V 2> /dev/null | grep -qF ' $(VERSION).' \
		|| $(UV) venv --quiet --clear --python $(VERSION) .venv \
		|| $(call stop,Python $(VERSION) was not found and could not be downloaded. Install it.)
	@printf -- '-e %s\n' . $(EXTRAS:%='.[%]') \
		| $(UV) pip install --quiet --python .venv --compile-bytecode --requirements -

# Any Python 3 will do here. Inside the checkout, pyenv's would insist on .python-version.
.uv/bin/uv:
	@cd / && $(PYTHON) -V > /dev/null \
		|| $(call stop,$(PYTHON) was not found. Install Python 3 or name one: make PYTHON=/path/to/python)
	@cd / && $(PYTHON) -m venv --clear "$(CURDIR)/.uv" > /dev/null \
		|| $(call stop,$(PYTHON) can't make a virtual environment. On Debian: apt install python3-venv)
	.uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.14'
