"""Files as people saved them. They are not in the repository: set FRAUDSQL_TEST_DATA."""

import csv
import os
from pathlib import Path

import duckdb
import pytest

from fraudsql.errors import InputError
from fraudsql.reader import load

READABLE = [
    "excel_balanced.xlsx",
    "excel_bom.csv",
    "excel_empty_rows.csv",
    "french_text_labels.csv",
    "kaggle_quoted_head.csv",
    "lowercase_time_is_index.csv",
    "no_class.csv",
    "pandas_index.csv",
    "scaled_time_amount.csv",
    "semicolon_bom.csv",
    "shuffled_sample.csv",
    "sparkov_excel_mangled.csv",
    "three_features_only.csv",
    "variant_2023.csv",
    "xlsx_named_csv.csv",
]
REFUSED = {
    "truncated_1mib.csv": "line 1994 has 29 fields where the header has 31: the file is cut off",
    "lfs_pointer.csv": "line 1: this is a Git LFS pointer.*150828752 bytes",
    "kaggle_rows_wrapped_in_quotes.csv": "line 1 has 1 field.*wrapped whole in quotes",
}


@pytest.fixture
def wild():
    folder = os.environ.get("FRAUDSQL_TEST_DATA")
    if not folder:
        pytest.skip("FRAUDSQL_TEST_DATA is not set")
    return Path(folder, "wild")


@pytest.fixture
def expected(wild):
    with (wild / "expected.csv").open(newline="") as file:
        return {case["file"]: case for case in csv.DictReader(file)}


def test_every_case_is_covered(expected):
    assert set(expected) == {*READABLE, *REFUSED}


@pytest.mark.parametrize("name", READABLE)
def test_rows_frauds_and_amounts_are_as_expected(wild, expected, name):
    case = expected[name]
    connection = duckdb.connect()
    load(connection, str(wild / name), "rows")
    amount, label = ("amt", "is_fraud") if "sparkov" in name else ("Amount", "Class")
    rows, total = connection.sql(f"select count(*), sum({amount}) from rows").fetchall()[0]
    assert rows == int(case["rows"])
    assert total == pytest.approx(float(case["amount_sum"]), abs=0.006)
    if case["frauds"]:
        frauds = f"select count(*) from rows where {label}::varchar in ('1', 'defaut')"
        assert connection.sql(frauds).fetchall()[0] == (int(case["frauds"]),)


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_file_is_refused_with_its_cause(wild, name):
    with pytest.raises(InputError, match=REFUSED[name]):
        load(duckdb.connect(), str(wild / name), "rows")
