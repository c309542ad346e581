PYTHON ?= python3
FRAUDSQL_DB ?= fraudsql.duckdb
export FRAUDSQL_DB
BIN := .venv/bin

.PHONY: build test test-spark lint benchmark clean

build: .venv/installed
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
test: .venv/installed-test
	$(BIN)/pytest --numprocesses auto --dist loadfile

test-spark: .venv/installed-test .venv/installed-spark
	$(BIN)/pytest --engine=spark

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfmt --check --quiet analysis macros models tests/dbt

benchmark: .venv/installed-benchmark .venv/installed-spark
	$(BIN)/python benchmarks/all.py

clean:
	rm -rf target logs benchmarks/work

.venv/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
