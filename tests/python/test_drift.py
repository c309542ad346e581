"""Drift finds what moved, and only that."""

import numpy as np
import pandas as pd
import pytest

import tables

# On Spark, test_backtest.py compares these tables with DuckDB's, in one shared build.
pytestmark = pytest.mark.duckdb_only

DAYS = 56


@pytest.fixture(scope="module")
def frame():
    """Eight weeks. In the last, x1 has shifted and half of x3 is missing."""
    frame = tables.transactions(rows=8000, frauds=400, shift=2.5)
    seconds = np.random.default_rng(1).integers(0, DAYS * 86400, len(frame))
    is_late = seconds >= (DAYS - 7) * 86400
    return frame.assign(
        Time=pd.Timestamp("2026-01-01") + pd.to_timedelta(seconds, unit="s"),
        x1=frame["x1"] + 3 * is_late,
        x3=frame["x3"].mask(is_late & (frame.index % 2 == 0)),
    )


@pytest.fixture(scope="module")
def built(build, frame):
    return build(frame, "+drift +scores")


@pytest.fixture(scope="module")
def rows(built, frame):
    stored = built.query("""
        select split in ('train', 'validation') as is_fitted, score, is_flagged
        from transactions inner join scores using (transaction_id)
        order by transaction_id
    """)
    return frame.join(stored).assign(
        period=(frame["Time"] - pd.Timestamp("2026-01-01")).dt.days // 7 + 1,
        is_fitted=stored["is_fitted"].fillna(False).astype(bool),
    )


def stability_index(values, training):
    deciles = training.quantile(np.arange(1, 10) / 10).to_numpy()
    counts = pd.DataFrame(
        {
            name: pd.Series(np.sign(sample.to_numpy()[:, None] - deciles).sum(axis=1))
            .fillna(99)
            .value_counts()
            for name, sample in {"p": values, "q": training}.items()
        }
    ).fillna(0)
    p, q = ((counts + 0.5) / counts.sum()).T.to_numpy()
    return np.sum((p - q) * np.log(p / q))


def test_only_what_moved_has_drifted(built):
    drifted = built.query("select period, kind, name from drift where has_drifted")
    assert set(drifted.itertuples(index=False, name=None)) == {
        (8, "feature", "x1"),
        (8, "feature", "x3"),
        (8, "score", "gaussian"),
        (8, "alert_rate", "gaussian"),
    }


@pytest.mark.parametrize(("name", "column"), [("x1", "x1"), ("x3", "x3"), ("gaussian", "score")])
def test_indexes_and_means_agree_with_pandas(built, rows, name, column):
    drift = built.query(f"select * from drift where name = '{name}' and psi >= 0 order by period")
    by_period, training = rows.groupby("period")[column], rows.loc[rows["is_fitted"], column]
    np.testing.assert_allclose(drift["psi"], by_period.apply(stability_index, training))
    np.testing.assert_allclose(drift["mean"], by_period.mean())
    np.testing.assert_allclose(drift["training_mean"], training.mean())


def test_periods_are_weeks_with_exact_alert_rates(built, rows):
    drift = built.query("select * from drift where kind = 'alert_rate' order by period")
    weeks = pd.date_range("2026-01-01", periods=8, freq="7D")
    assert pd.to_datetime(drift["first_date"]).tolist() == weeks.tolist()
    assert drift["is_training"].tolist() == rows.groupby("period")["is_fitted"].any().tolist()
    np.testing.assert_allclose(drift["mean"], rows.groupby("period")["is_flagged"].mean())
    np.testing.assert_allclose(drift["training_mean"], rows.query("is_fitted")["is_flagged"].mean())


def test_the_dbt_test_warns_and_does_not_fail(built):
    (result,) = built.project().dbt("test", "--select", "latest_period_has_not_drifted")
    assert (result.status, result.failures) == ("warn", 4)


def test_without_times_the_rows_that_were_not_fitted_are_one_period(build):
    frame = tables.transactions().drop(columns="Time")
    is_new = frame.index >= 1500
    frame = frame.assign(Class=frame["Class"].mask(is_new), is_web=~is_new | (frame.index % 2 == 0))
    frame.loc[:10, "is_web"] = False
    drift = build(frame, "+drift").table("drift")
    assert set(drift["transactions"]) == {500}
    assert drift.query("has_drifted and kind == 'feature'")["name"].tolist() == ["is_web"]
