import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tables
from fraudsql.reference.check import differences

pytestmark = pytest.mark.duckdb_only


def test_scores_are_minus_the_log_density_and_a_gap_is_the_expected_one(build):
    frame = tables.transactions(features=2).drop(columns=["Time", "Amount"])
    frame.loc[0, "x1"] = np.nan
    built = build(frame, "+scores")
    rows = built.query("select * from transactions order by transaction_id")
    training = rows.loc[rows["split"] == "train", ["x1", "x2"]]
    normals = stats.norm(training.mean(), training.std(ddof=0))
    expected = -normals.logpdf(rows[["x1", "x2"]])
    expected[0, 0] = normals.entropy()[0]
    scores = built.query("select score from scores order by transaction_id")["score"]
    np.testing.assert_allclose(scores, expected.sum(axis=1), rtol=1e-12)


@pytest.mark.parametrize("unit", [1e-9, 1e7])
def test_the_grid_widens_for_features_in_other_units(build, unit):
    frame = tables.transactions(shift=3)
    frame[["x1", "x2"]] *= unit
    built = build(frame, "+scores +metrics")
    grid = built.table("f2_by_threshold").sort_values("alpha").reset_index()
    (best,) = grid.index[grid["is_best"]]
    assert 0 < best < len(grid) - 1
    assert grid.loc[best, "f2"] > 0.9
    assert not any(found.is_mismatch for found in differences(built.query))


def test_a_tie_goes_to_the_smallest_alpha(build):
    frame = tables.transactions(shift=12)
    grid = build(frame, "+f2_by_threshold", keep=["x1", "x2"]).table("f2_by_threshold")
    perfect = grid[grid["f2"] == 1]
    assert len(perfect) > 1
    assert grid.loc[grid["is_best"], "alpha"].tolist() == [perfect["alpha"].min()]


def test_features_come_from_the_ranking_and_constants_are_left_out(build):
    frame = tables.transactions(features=8).assign(steady=0.1)
    frame["x8"] *= np.where(frame["Class"] == 1, 6, 1)
    built = build(frame, "+gaussian_parameters")
    assert set(built.table("gaussian_parameters")["feature"]) == {"x1", "x2", "x8"}
    assert "steady is constant, so it is left out." in built.said


def test_times_and_amounts(build):
    frame = tables.transactions()
    frame.loc[:2, ["Time", "Amount"]] = [[90_061, 99.999], [0, 0], [-1, -9.999]]
    rows = build(frame, "+transactions").query(
        "select Day, Hour, Minute, Second, log_amount, is_refund from transactions"
        " order by transaction_id limit 3"
    )
    expected = [[1, 1, 1, 1, 2, 0], [0, 0, 0, 0, -3, 0], [-1, 23, 59, 59, 1, 1]]
    np.testing.assert_allclose(rows.astype(float), expected)


def test_the_test_rows_teach_nothing(build):
    frame = tables.with_categories(tables.transactions())
    frame["part"] = np.resize(["train", "train", "validation", "test"], len(frame))
    other = frame.copy()
    is_test = other["part"] == "test"
    other.loc[is_test, "Class"] = 1 - other.loc[is_test, "Class"]
    other.loc[is_test, "x1"] += 3
    settings = {"split_column": "part", "detectors": ["gaussian_tails"], "fraud_rate": 0.05}
    first, second = (build(rows, "+thresholds", **settings) for rows in (frame, other))
    for query in [
        "select * from category_encodings order by all",
        "select * from feature_ranking order by all",
        "select * from gaussian_parameters order by all",
        "select * from gaussian_tails_parameters order by all",
        "select * from thresholds",
    ]:
        pd.testing.assert_frame_equal(first.query(query), second.query(query))


def test_tails_count_only_the_side_where_frauds_lie(build):
    built = build(tables.transactions(shift=2), "+scores +metrics", detectors=["gaussian_tails"])
    first_two = built.query("select feature, side from gaussian_tails_parameters where step <= 2")
    assert dict(first_two.to_numpy()) == {"x1": 1, "x2": -1}
    assert not any(found.is_mismatch for found in differences(built.query))


def test_a_partial_build_runs_only_the_tests_that_it_can(engine):
    built = engine.new_database("partial")
    built.settings = {"source": built.add_source(tables.transactions()), "detectors": ["gaussian"]}
    results = built.project().dbt("build", "--select", "+f2_by_threshold")
    passed = {result.node.name for result in results if result.status == "pass"}
    assert passed == {"a_missed_fraud_counts_as_four_false_alarms", "transaction_ids_are_unique"}
