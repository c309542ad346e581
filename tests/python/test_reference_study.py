"""`dbt build` on the whole ULB set gives the published figures of the reference model."""

import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from fraudsql.paths import DIRECTORY
from fraudsql.reference.check import differences

COUNTS = ["tn", "fp", "fn", "tp"]


@pytest.fixture(scope="module")
def ulb(engine):
    """Runs the dbt data tests and unit tests too."""
    built = engine.new_database("ulb")
    built.settings = {"detectors": ["gaussian"], "split_column": "reference"}
    built.results = built.project().dbt("build")
    return built


def assert_reference_figures(built):
    (best,) = built.query("select * from f2_by_threshold where is_best").itertuples()
    assert (best.alpha, round(best.f2, 6)) == (0.009, 0.834671)
    metrics = built.table("metrics").set_index("split")
    assert metrics.loc["validation", COUNTS].tolist() == [28377, 54, 38, 208]
    assert metrics.loc["test", COUNTS].tolist() == [28381, 51, 44, 202]
    test = metrics.loc["test", ["accuracy", "precision", "recall", "f1", "f2", "mcc"]]
    expected = [0.996687, 0.798419, 0.821138, 0.809619, 0.816492, 0.808030]
    assert test.tolist() == pytest.approx(expected, abs=5e-7)
    assert metrics.loc["test", "real_precision"] == pytest.approx(0.44, abs=0.005)


def test_the_bundled_set_gives_the_reference_figures(ulb):
    assert_reference_figures(ulb)
    assert len(ulb.table("f2_by_threshold")) == 50


def test_the_dbt_tests_ran_and_passed(ulb):
    tests = [result for result in ulb.results if result.node.resource_type.endswith("test")]
    assert {str(test.node.resource_type) for test in tests} == {"test", "unit_test"}
    assert {str(test.status) for test in tests} <= {"pass", "warn"}


def test_numpy_agrees(ulb):
    assert [found for found in differences(ulb.query) if found.is_mismatch] == []


def test_exploration_counts_every_row_and_ranks_without_test_rows(ulb):
    assert ulb.table("class_balance")["transactions"].sum() == 284_807
    assert ulb.table("activity_by_hour").groupby("is_fraud")["transactions"].sum()[1] == 492
    assert ulb.table("feature_sample")["is_fraud"].sum() == 246
    assert set(ulb.table("feature_ranking").nsmallest(3, "rank")["name"]) >= {"V14", "V4"}
    shares = ulb.table("feature_distributions").groupby(["name", "is_fraud"])["share"].sum()
    assert shares.tolist() == pytest.approx([1] * 60)


@pytest.fixture(scope="module")
def original(shared_file):
    return f"read_csv('{shared_file('creditcard.csv.gz')}', all_varchar = true)"


@pytest.mark.duckdb_only
def test_the_original_csv_gives_the_reference_figures(build, shared_file, original, tmp_path):
    splits = shared_file("creditcard_splits.parquet")
    duckdb.execute(f"""
        copy (
            from {original} positional join (select reference from '{splits}' order by row_number)
        ) to '{tmp_path}/ulb.csv'""")
    assert_reference_figures(build(tmp_path / "ulb.csv", "+metrics", split_column="reference"))


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_row_order_and_format_change_no_count(build, shared_file, original, tmp_path):
    with duckdb.connect() as connection:
        connection.execute(f"""
            create table shuffled as from {original} order by hash(V1, V2, Time);
            copy shuffled to '{tmp_path}/shuffled.csv';
            copy (select columns(*)::double from shuffled) to '{tmp_path}/shuffled.parquet'""")
    files = [shared_file("creditcard.csv.gz"), *tmp_path.glob("shuffled.*")]
    counts = [
        build(file, "+metrics").query("select split, tp, fp, fn, tn from metrics order by split")
        for file in files
    ]
    assert len(counts) == 3
    assert all(other.equals(counts[0]) for other in counts)


def shell(built, analysis, *commands):
    """The rows that the duckdb shell prints for a file in analysis/."""
    options = [option for command in commands for option in ("-cmd", command)]
    program = [Path(sys.executable).with_name("duckdb"), "-readonly", "-json", *options]
    printed = subprocess.check_output(
        [*program, built.path, "-f", DIRECTORY / "analysis" / analysis]
    )
    return json.loads(printed)


@pytest.mark.duckdb_only
def test_each_analysis_runs_in_the_shell(ulb):
    found = {path.stem: shell(ulb, path.name) for path in DIRECTORY.glob("analysis/*.sql")}
    assert {name: len(rows) for name, rows in found.items()} == {
        "another_alpha": 50,
        "costliest_false_alarms": 20,
        "missed_frauds": 44,
        "why_this_score": 9,
    }


@pytest.mark.duckdb_only
def test_the_parts_of_a_score_add_up_to_it(ulb):
    parts = shell(ulb, "why_this_score.sql", "set variable transaction_id = 542")
    (score,) = ulb.query("select score from scores where transaction_id = 542")["score"]
    assert sum(part["part_of_score"] for part in parts) == pytest.approx(score)
