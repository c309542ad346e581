"""Seeded properties of the split."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tables
from engines import DuckDB
from fraudsql.errors import InputError

ROWS = tables.transactions(rows=20_000, frauds=2_000).assign(id=range(20_000))


def splits(build, frame, **settings):
    built = build(frame, "+transactions", **settings)
    return built.table("transactions").set_index("transaction_id").sort_index()


@pytest.fixture(scope="module")
def anomaly(build):
    return splits(build, ROWS)


def shares(rows):
    return rows["split"].value_counts(normalize=True).to_dict()


@pytest.mark.duckdb_only
def test_anomaly_trains_on_authentic_rows_only(anomaly):
    authentic, frauds = (rows for _, rows in anomaly.groupby("is_fraud"))
    expected = {"train": 0.8, "validation": 0.1, "test": 0.1}
    assert shares(authentic) == pytest.approx(expected, abs=0.01)
    assert shares(frauds) == pytest.approx({"validation": 0.5, "test": 0.5}, abs=0.035)


@pytest.mark.duckdb_only
def test_holdout_shares_and_a_new_label_moves_no_row(build):
    holdout = splits(build, ROWS, split="holdout")
    expected = {"train": 0.56, "validation": 0.14, "test": 0.3}
    assert shares(holdout) == pytest.approx(expected, abs=0.012)
    relabelled = splits(build, ROWS.assign(Class=ROWS["Class"].to_numpy()[::-1]), split="holdout")
    assert relabelled["split"].equals(holdout["split"])


@pytest.mark.duckdb_only
def test_order_of_rows_and_columns_letter_case_and_new_rows_move_no_row(build, anomaly):
    more = tables.transactions(seed=1).assign(id=range(20_000, 22_000))
    changed = pd.concat([ROWS, more]).sample(frac=1, random_state=0).iloc[:, ::-1]
    found = splits(build, changed.rename(columns=str.upper).astype({"TIME": float}))
    assert found["split"].iloc[:20_000].tolist() == anomaly["split"].tolist()


@pytest.mark.duckdb_only
def test_seeds_are_independent_even_on_consecutive_whole_numbers(build):
    frame = pd.DataFrame({"Time": range(20_000), "Class": ROWS["Class"]})
    first, second = (splits(build, frame, split="holdout", seed=seed)["split"] for seed in (1, 2))
    assert stats.chi2_contingency(pd.crosstab(first, second)).pvalue > 0.001
    neighbours = pd.crosstab(first.to_numpy()[1:], first.to_numpy()[:-1])
    assert stats.chi2_contingency(neighbours).pvalue > 0.001
    assert stats.binomtest((first == "test").sum(), 20_000, 0.3).pvalue > 0.001


@pytest.mark.spark_only
def test_spark_and_duckdb_split_fit_and_count_alike(build, tmp_path):
    frame = tables.with_categories(tables.transactions()).assign(
        huge=lambda rows: rows["x3"] * 1e15, tiny=lambda rows: rows["x4"] * 1e-8
    )
    spark = build(frame, "+scores +metrics", seed=5)
    embedded = DuckDB(tmp_path).new_database("embedded")
    embedded.run("+scores +metrics", **{**spark.settings, "source": embedded.add_source(frame)})
    for query in [
        "select transaction_id, row_hash, split from transactions order by 1",
        "select * from gaussian_parameters order by feature_column",
        "select * from scores order by transaction_id",
        "select * from metrics order by split",
    ]:
        pd.testing.assert_frame_equal(
            spark.query(query), embedded.query(query), check_dtype=False, rtol=1e-9, atol=1e-12
        )


@pytest.mark.duckdb_only
def test_a_split_column_is_obeyed_and_validation_is_carved_from_train(build):
    part = np.resize([" Train", "train", "TEST", None], len(ROWS))
    found = splits(build, ROWS.assign(part=part), split_column="part")
    assert shares(found.iloc[2::4]) == {"test": 1}
    assert found["split"].iloc[3::4].isna().all()
    assert shares(found.iloc[0::4]) == pytest.approx({"train": 0.8, "validation": 0.2}, abs=0.02)


def dated(days):
    seconds = np.random.default_rng(0).integers(0, days * 86400, len(ROWS))
    return ROWS.assign(Time=pd.Timestamp("2026-03-01") + pd.to_timedelta(seconds, unit="s"))


@pytest.mark.duckdb_only
def test_dates_are_split_by_time_with_a_gap_for_late_labels(build):
    found = splits(build, dated(days=50))
    spans = found.groupby("split")["time_seconds"].agg(["min", "max"])
    assert spans.loc["train", "max"] < spans.loc["validation", "min"]
    gap = spans.loc["test", "min"] - spans.loc["validation", "max"]
    assert gap / 86400 == pytest.approx(7, abs=0.05)
    assert (found["split"] == "test").mean() == pytest.approx(0.2, abs=0.001)


@pytest.mark.duckdb_only
def test_too_few_days_for_the_gap_is_explained(build):
    with pytest.raises(InputError, match="leaves 7 days before the test rows"):
        splits(build, dated(days=5), split="time")
