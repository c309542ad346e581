"""Each rule picks the threshold that a search over every tuning score picks."""

import numpy as np
import pandas as pd
import pytest

import tables
from fraudsql.errors import InputError

# On Spark, test_backtest.py compares these tables with DuckDB's, in one shared build.
pytestmark = pytest.mark.duckdb_only

FRAUD_RATE, DAYS, FRAUDS = 0.01, 2, 120


@pytest.fixture(scope="module")
def built(build):
    return build(tables.transactions(), "+thresholds +threshold_choices", fraud_rate=FRAUD_RATE)


def outcomes(rows, thresholds):
    """What each threshold does, in real traffic with as many frauds as the rows have."""
    is_fraud = rows["is_fraud"].to_numpy() == 1
    flags = rows["gaussian"].to_numpy() > np.asarray(thresholds)[:, None]
    frauds = is_fraud.sum()
    weight = frauds * (1 - FRAUD_RATE) / FRAUD_RATE / (~is_fraud).sum()
    caught = flags[:, is_fraud].sum(axis=1)
    alerts = caught + weight * flags[:, ~is_fraud].sum(axis=1)
    return pd.DataFrame(
        {
            "caught": caught,
            "missed": frauds - caught,
            "alerts": alerts,
            "daily": alerts / frauds * rows.attrs.get("all_frauds", FRAUDS) / DAYS,
            "lost": ~flags[:, is_fraud] @ rows["amount"].to_numpy()[is_fraud],
        }
    )


def tuned(built, **rule):
    """The row of `thresholds` under a rule, and the outcomes of every possible threshold."""
    before = built.settings
    try:
        built.run("thresholds", **rule)
    finally:
        built.settings = before
    rows = built.table("tuning_scores")
    # The test frauds are not counted, but taken to be as common as those of validation.
    labels = built.table("transactions").query("split != 'train'")
    rows.attrs["all_frauds"] = labels.query("split == 'validation'")["is_fraud"].mean() * len(
        labels
    )
    return built.table("thresholds").iloc[0], rows, outcomes(rows, [-np.inf, *rows["gaussian"]])


def f_beta(outcome, beta):
    frauds = outcome["caught"] + outcome["missed"]
    return (1 + beta**2) * outcome["caught"] / (beta**2 * frauds + outcome["alerts"])


def test_without_a_rule_gaussian_keeps_its_own_threshold_and_never_blocks(built):
    row, _, _ = tuned(built)
    best = built.query("select log_epsilon from f2_by_threshold where is_best")
    assert row["threshold"] == -best["log_epsilon"].item()
    assert pd.isna(row["block_threshold"])


def test_best_f_beta(built):
    row, rows, every = tuned(built, beta=0.5)
    chosen = outcomes(rows, [row["threshold"]])
    assert f_beta(chosen, 0.5).item() == pytest.approx(f_beta(every, 0.5).max())


def test_least_cost_within_a_limit_and_a_threshold_for_blocking(built):
    row, rows, every = tuned(
        built, review_cost=2, fraud_cost=30, alerts_per_day=150, block_precision=0.5
    )
    review, block = outcomes(rows, [row["threshold"], row["block_threshold"]]).iloc

    def cost(outcome):
        return 2 * outcome["alerts"] + 30 * outcome["missed"] + outcome["lost"]

    assert cost(every).min() < cost(every.query("daily <= 150")).min()
    assert cost(review) == pytest.approx(cost(every.query("daily <= 150")).min())
    assert block["caught"] == every.query("caught >= 0.5 * alerts")["caught"].max()
    assert 0 < block["caught"] < review["caught"]


def test_a_limit_on_alerts_is_used_to_the_full(built):
    row, rows, every = tuned(built, alerts_per_day=200)
    chosen = outcomes(rows, [row["threshold"]])
    assert chosen["daily"].item() == pytest.approx(every.query("daily <= 200")["daily"].max())


def test_a_precision_floor_catches_all_it_can_and_only_alerts_are_blocked(built):
    row, rows, every = tuned(built, min_precision=0.2, block_precision=0.05)
    best = every.query("caught >= 0.2 * alerts").sort_values(["missed", "alerts"]).iloc[0]
    assert outcomes(rows, [row["threshold"]]).iloc[0].to_dict() == pytest.approx(best.to_dict())
    assert row["block_threshold"] == row["threshold"]


def test_nothing_is_flagged_where_a_review_costs_more_than_any_fraud(built):
    row, rows, _ = tuned(built, review_cost=1e6)
    assert row["threshold"] > rows["gaussian"].max()


def test_threshold_choices_are_what_those_thresholds_do_on_the_test_rows(built):
    choices = built.query("select * from threshold_choices order by threshold desc")
    expected = outcomes(
        built.query("select * from detector_scores where split = 'test'"), choices["threshold"]
    )
    assert 20 < len(choices) <= 100
    assert choices["recall"].iloc[[0, -1]].tolist() == [0, 1]
    np.testing.assert_allclose(
        choices[["frauds_caught", "frauds_missed", "alerts", "alerts_per_day", "missed_amount"]],
        expected,
        atol=1e-6,
    )
    np.testing.assert_allclose(choices["cost"], 5 * expected["alerts"] + expected["lost"])


def test_without_labels_the_threshold_gives_the_daily_alerts_and_the_rest_still_builds(build):
    frame = tables.transactions().drop(columns="Class")
    built = build(
        frame,
        "+scores +threshold_choices +reasons +drift +rule_metrics +backtest",
        detectors=["mahalanobis"],
        alerts_per_day=15,
        rules={"large": "amount > 100"},
    )
    assert built.table("scores")["is_flagged"].sum() == 15 * DAYS
    assert built.table("reasons")["transaction_id"].nunique() == 15 * DAYS
    assert built.table("drift").query("kind == 'alert_rate'")["training_mean"].max() == 0.015
    assert built.table("rule_metrics")["alerts"].item() == (frame["Amount"] > 100).sum()
    assert built.table("threshold_choices").empty
    assert built.table("backtest").empty


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_precision": 80}, "must be above 0 and at most 1, not 80"),
        ({"beta": 1, "review_cost": 2}, "one aim"),
        ({"alerts_per_day": 5, "time": "none"}, "needs a time column"),
        ({"review_cost": 2, "amount": "none"}, "needs the price of a missed fraud"),
        ({"block_precision": 0.9, "label": "none", "ignore": "Class"}, "needs labels"),
    ],
)
def test_an_impossible_rule_is_refused_before_anything_is_fitted(build, settings, message):
    with pytest.raises(InputError, match=message):
        build(tables.transactions(), "+transactions", **settings)
