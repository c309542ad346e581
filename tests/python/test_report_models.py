"""The exploration models behind the report's charts, against pandas and NumPy."""

import numpy as np
import pandas as pd
import pytest

from tables import transactions

MODELS = "+activity_over_time +amount_histogram +amount_densities +feature_correlations"


@pytest.fixture(scope="module")
def frame():
    frame = transactions(rows=1200, features=3)
    # x3 is constant among the frauds, and x2 has gaps.
    return frame.assign(
        x3=(frame["x3"] + frame["x1"]).where(frame["Class"] == 0, 1.0),
        x2=frame["x2"].mask(frame.index % 10 == 0),
    )


@pytest.fixture(scope="module")
def built(build, frame):
    return build(frame, select=f"{MODELS} +amount_recall_intervals", keep=["x3"])


def test_two_days_are_counted_by_the_hour(built, frame):
    expected = frame.groupby(frame["Time"] // 3600 * 3600)["Class"].agg(["size", "sum", "mean"])
    found = built.table("activity_over_time").set_index("start_seconds").sort_index()
    assert list(found.index) == list(expected.index)
    np.testing.assert_allclose(found[["transactions", "frauds", "fraud_rate"]], expected)


@pytest.mark.parametrize("scale", ["amount", "log_amount"])
def test_the_amount_histogram_is_numpys(built, frame, scale):
    values = frame["Amount"] if scale == "amount" else np.log10(frame["Amount"] + 1e-3)
    counts, edges = np.histogram(values[frame["Class"] == 0], np.histogram_bin_edges(values, 40))
    found = built.query(
        f"select * from amount_histogram where scale = '{scale}' and is_fraud = 0"
    ).sort_values("bin_start")
    np.testing.assert_allclose(found["bin_start"], edges[:-1][counts > 0])
    np.testing.assert_allclose(found["share"], counts[counts > 0] / counts.sum())


def test_a_violin_has_an_area_of_one_around_the_mean_of_its_rows(built, frame):
    means = np.log10(frame["Amount"] + 1e-3).groupby([frame["Time"] // 3600 % 24, frame["Class"]])
    means = means.mean()
    violins = built.table("amount_densities").rename(columns=str.lower)
    spacing = np.ptp(violins["log_amount"]) / 45
    violins = violins.groupby(["hour", "is_fraud"])
    assert violins.ngroups == len(means)
    for key, violin in violins:
        assert violin["density"].sum() * spacing == pytest.approx(1)
        centre = np.average(violin["log_amount"], weights=violin["density"])
        assert centre == pytest.approx(means[key], abs=spacing / 2)


@pytest.mark.parametrize("is_fraud", [0, 1])
def test_correlations_are_pandas_own_with_gaps_and_a_constant(built, is_fraud):
    rows = built.query(
        "select x1, x2, x3, hour as Hour, log_amount from transactions"
        f" where split <> 'test' and is_fraud = {is_fraud}"
    )
    expected = rows.corr().stack().dropna()
    found = built.query(f"select * from feature_correlations where is_fraud = {is_fraud}")
    found = found.set_index(["name", "other_name"])["correlation"]
    assert found.to_dict() == pytest.approx(expected.to_dict())
    assert len(found) == (16 if is_fraud else 25)


def test_the_interval_for_money_caught_solves_wilsons_equation(built):
    frauds = built.query(
        "select amount, score > threshold as is_caught from judged_scores"
        " inner join thresholds using (detector) where split = 'test' and is_fraud = 1"
    )
    share = np.average(frauds["is_caught"], weights=frauds["amount"])
    size = frauds["amount"].sum() ** 2 / (frauds["amount"] ** 2).sum()
    # The ends are the rates p with (share - p)^2 = z^2 p (1 - p) / size.
    spread = 1.959964**2 / size
    ends = np.sort(np.roots([1 + spread, -2 * share - spread, share**2]))
    found = built.table("amount_recall_intervals").iloc[0]
    assert [found["amount_recall_low"], found["amount_recall_high"]] == pytest.approx(ends)


@pytest.mark.duckdb_only
def test_the_tables_stay_small_for_many_features_and_years(build):
    frame = transactions(rows=600, features=45).drop(columns="Amount")
    frame["Time"] = pd.Timestamp("2015-01-01") + pd.to_timedelta(frame["Time"] * 2000, unit="s")
    built = build(frame, select=MODELS, split="holdout")
    periods = built.table("activity_over_time")
    assert 100 < len(periods) <= 201
    assert periods["transactions"].sum() == 600
    names = set(built.table("feature_correlations")["name"])
    assert len(names) == 30
    assert {"x1", "x2"} <= names
    assert built.table("amount_histogram").empty
    assert built.table("amount_densities").empty


@pytest.mark.duckdb_only
def test_a_feature_that_is_nearly_always_yes_keeps_a_bin_for_no(build):
    frame = transactions(rows=1200).assign(
        is_known=lambda rows: (rows.index % 200 > 0) | (rows["Class"] == 1)
    )
    built = build(frame, select="+feature_distributions")
    bins = built.query("from feature_distributions where name = 'is_known' and is_fraud = 0")
    assert sorted(bins["bin_start"]) == [-0.5, 0.5]
