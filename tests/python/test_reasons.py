"""An alert's reasons name its features, and add up to its score."""

import numpy as np
import pytest

import tables

# On Spark, test_backtest.py compares these tables with DuckDB's, in one shared build.
pytestmark = pytest.mark.duckdb_only

LIMIT = 18


@pytest.fixture(scope="module")
def frame():
    return tables.with_categories(tables.transactions()).rename(columns={"x1": "it's {{ x1 }}"})


@pytest.fixture(scope="module")
def built(build, frame):
    """A sum of terms, a logit fitted at another fraud rate, and trees."""
    return build(
        frame,
        "+reasons +scores",
        detectors=["gaussian", "logistic_weighted", "isolation_forest"],
        options={"isolation_forest": {"trees": 5}},
        explained_alerts=LIMIT,
    )


def test_every_detectors_shares_add_up_to_the_score_or_its_logit(all_detectors):
    alerts = all_detectors.query("""
        select
            detector, score, textbook_threshold is not null as is_probability, sum(share) as total
        from reasons
        inner join scores using (detector, transaction_id)
        inner join thresholds using (detector)
        group by detector, transaction_id, score, textbook_threshold
    """)
    assert alerts["detector"].nunique() == 13
    expected = alerts["total"].mask(alerts["is_probability"], 1 / (1 + np.exp(-alerts["total"])))
    np.testing.assert_allclose(alerts["score"], expected, rtol=1e-9)


def test_gaussian_reasons_are_squared_z_scores_beside_the_value_and_the_mean(built, frame):
    name = "it's {{ x1 }}"
    split = built.query("select split from transactions order by transaction_id")["split"]
    authentic = frame.loc[(split == "train") & (frame["Class"] == 0), name]
    reasons = built.table("reasons").query("detector == 'gaussian' and feature == @name")
    values = frame[name].to_numpy()[reasons["transaction_id"] - 1]

    assert len(reasons) == LIMIT
    np.testing.assert_allclose(reasons["value"], values)
    z = (values - authentic.mean()) / authentic.std(ddof=0)
    np.testing.assert_allclose(reasons["share"], (z**2 - 1) / 2)
    np.testing.assert_allclose(
        reasons["usual_value"], frame[name][split != "test"].mean(), atol=1e-6
    )


def test_ranks_follow_the_shares_and_skip_the_baseline(built):
    for _, alert in built.table("reasons").groupby(["detector", "transaction_id"]):
        ranked = alert.dropna(subset="feature").sort_values("rank")
        assert ranked["rank"].tolist() == list(range(1, len(alert)))
        assert (np.diff(ranked["share"]) < 1e-8).all()


def test_the_limit_keeps_test_alerts_before_fitted_ones_and_high_scores_before_low(built):
    alerts = built.query("""
        select transaction_id, split <> 'test' as is_fitted, score
        from scores inner join transactions using (transaction_id)
        where is_flagged and detector = 'gaussian'
    """)
    expected = alerts.sort_values(["is_fitted", "score"], ascending=[True, False])[:LIMIT]
    explained = built.query("select transaction_id from reasons where detector = 'gaussian'")
    assert len(alerts) > LIMIT
    assert set(explained["transaction_id"]) == set(expected["transaction_id"])
