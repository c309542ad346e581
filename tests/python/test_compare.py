"""Two versions are scored on the same labelled rows, which neither learnt from."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import fraudsql
from fraudsql.cli import main
from live import LIVE, OLD, days_of, unlabelled
from test_decisions import SCORE

pytestmark = pytest.mark.slow

TEST_IDS = "select transaction_id from transactions where split = 'test'"


@pytest.fixture(scope="module")
def two(build):
    """Version 1 reads the amount. Version 2 reads the risk, and was tested on later days."""
    built = build(OLD, "+live_drift", gaussian_features=["log_amount", "card_count_7d"])
    built.give(SCORE, new_rows=unlabelled(LIVE))
    built.give("feedback", feedback=LIVE.query("is_fraud == 1")[["id"]])
    later = built.add_source(days_of(0, 76), "later")
    built.run("+live_drift", source=later, gaussian_features=["risk"])
    return built


def unseen(two):
    """The test rows of version 2, and the logged days that are mature."""
    return days_of(0, 83).query(f"id >= {two.query(TEST_IDS).iloc[:, 0].min()}")


@pytest.mark.duckdb_only
def test_the_figures_agree_with_scikit_learn(two, capsys):
    assert main(["compare", "1", "2", "--json", "--db", str(two.path)]) == 0
    found = json.loads(capsys.readouterr().out)
    # Version 2's gap is labelled and not fitted on, but version 1 was tuned on part of it.
    open_ids = two.query(
        "select id::int as id from main_store.cases group by id having count(*) = 2"
    )["id"]
    rows = days_of(0, 83)[lambda rows: rows["id"].isin(open_ids) | (rows["id"] > OLD["id"].max())]
    assert set(unseen(two)["id"]) <= set(rows["id"])
    assert (found["rows"], found["frauds"]) == (len(rows), rows["is_fraud"].sum())

    labels, scores = rows["is_fraud"].to_numpy(), {}
    for version in "12":
        scores[version] = fraudsql.score(rows, db=two.path, version=int(version), log=False)
        expected = average_precision_score(labels, scores[version]["score"])
        assert found["average_precision"][version] == pytest.approx(expected)
    for budget in found["budgets"]:
        assert budget["alerts"] == scores[str(budget["as_raised_by"])]["is_flagged"].sum()
        top = rows.loc[scores["2"].nlargest(budget["alerts"], "score").index]
        assert budget["frauds_caught"]["2"] == top["is_fraud"].sum()
        assert budget["caught_amount"]["2"] == pytest.approx(top["amount"] @ top["is_fraud"])

    weights = np.random.default_rng(0).exponential(size=(300, len(rows)))
    one, other = (
        np.array([average_precision_score(labels, s["score"], sample_weight=w) for w in weights])
        for s in scores.values()
    )
    interval = found["difference_low"], found["difference_high"]
    assert interval == pytest.approx(np.quantile(other - one, [0.025, 0.975]), abs=0.015)
    assert found["better"] == 2


@pytest.mark.spark_only
def test_dbt_compares_and_takes_a_budget_on_spark(two):
    two.project().dbt("run-operation", "compare", "--args", "{a: 1, b: 2}")
    assert re.search(r"(?s)^On [\d,]+ labelled rows.*Version 2 is better", two.said[-1])
    two.project().dbt("run-operation", "set_threshold", "--args", "{alerts_per_day: 2}")
    assert 1.5 < float(re.search(r"about ([\d.]+) alerts a day", str(two.said))[1]) <= 2


@pytest.mark.duckdb_only
def test_a_table_without_a_past_is_compared_on_the_test_rows_that_both_have(build):
    rows = days_of(0, 9)[["amount", "risk", "is_fraud"]]
    built = build(rows, "+live_drift", gaussian_features=["risk"])
    first = built.query(TEST_IDS)
    built.run("+live_drift", gaussian_features=["log_amount", "risk"], seed=1)
    found = fraudsql.compare(1, 2, db=built.path)
    assert found["rows"] == len(pd.merge(first, built.query(TEST_IDS))) > 0
    assert (found["is_enough"], found["better"]) == (False, None)

    built.run("+live_drift", source=built.add_source(days_of(10, 19)[rows.columns], "other"))
    assert fraudsql.compare(1, 3, db=built.path)["rows"] == 0
