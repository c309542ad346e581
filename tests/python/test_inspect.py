"""`fraudsql inspect` on outside data."""

import csv
import json

import pandas as pd
import pytest

from fraudsql.cli import main


@pytest.fixture
def inspect(shared_file, capsys):
    def run(name):
        status = main(["inspect", str(shared_file(name)), "--json"])
        printed = capsys.readouterr()
        return json.loads(printed.out) if status == 0 else (status, printed.err)

    return run


@pytest.mark.slow
def test_files_as_people_saved_them(inspect, shared_file):
    with shared_file("wild/expected.csv").open() as listing:
        cases = list(csv.DictReader(listing))
    assert len(cases) >= 18
    for case in cases:
        found = inspect(f"wild/{case['file']}")
        if isinstance(found, tuple):
            assert (found[0], case["outcome"]) in [(2, "refuse"), (2, "either")], found
            continue
        frauds = int(case["frauds"]) if case["frauds"] else None
        assert (found["rows"], found["frauds"]) == (int(case["rows"]), frauds), case["file"]
        assert found["amount_sum"] == pytest.approx(float(case["amount_sum"]), abs=0.005)


def test_three_weeks_of_the_handbook_set(inspect, shared_file, tmp_path):
    rows = pd.read_parquet(shared_file("handbook.parquet"), filters=[("TX_TIME_DAYS", "<", 21)])
    rows.to_parquet(tmp_path / "weeks.parquet", index=False)
    found = inspect(tmp_path / "weeks.parquet")
    assert (found["rows"], found["frauds"]) == (len(rows), rows["TX_FRAUD"].sum())
    assert (found["roles"]["card"], found["roles"]["merchant"]) == ("CUSTOMER_ID", "TERMINAL_ID")
    assert found["left_out"] == {
        "TX_TIME_SECONDS": "only counts time",
        "TX_TIME_DAYS": "only counts time",
        "TX_FRAUD_SCENARIO": "gives the label away",
    }
