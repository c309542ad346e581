"""Each label counts from its own arrival."""

import json

import numpy as np
import pandas as pd
import pytest

from cards import START, between, payments
from fraudsql.cli import main
from fraudsql.errors import InputError
from fraudsql.reference.check import differences
from fraudsql.reference.history import history_features
from staging import Staged

PLAIN = payments(rows=3000, days=100).set_index("id", drop=False).rename_axis(None)
WAITS = pd.to_timedelta(np.random.default_rng(0).exponential(8 * 24, len(PLAIN)).round(), "h")
ROWS = PLAIN.assign(chargeback_date=(PLAIN["time"] + WAITS).where(PLAIN["is_fraud"] == 1))
OLD, NEW = between(ROWS, 0, 95), between(ROWS, 96, 99)
NAMES = ["merchant_fraud_rate_7d", "merchant_fraud_streak", "days_since_last_merchant_fraud"]


def seconds(times):
    return (times - pd.Timestamp(0)).dt.total_seconds()


@pytest.fixture(scope="module")
def built(build):
    select = "+saved_models +history +scores +backtest"
    return build(OLD, select, gaussian_features=NAMES, backtest_periods=1)


def test_a_fraud_shows_in_its_merchants_past_from_its_report_on():
    days = pd.Series([0, 1, 3, 9, 21, 22])
    frame = pd.DataFrame(
        {
            "id": range(6),
            "time": START + pd.to_timedelta(days, "D"),
            "merchant": "m",
            "is_fraud": [1, 1, 0, 0, 0, 0],
            "known": START + pd.to_timedelta([21, 2, *[None] * 4], "D"),
        }
    )
    rows = Staged(frame, label_time="known", stage="inspect").rows
    frauds = rows["merchant_fraud_rate_30d"] * rows["merchant_count_30d"].clip(lower=1)
    assert frauds.tolist() == [0, 0, 1, 1, 1, 2]


def test_labels_that_take_the_fixed_delay_give_the_features_of_a_table_without_their_times():
    on_time = PLAIN.assign(label_time=seconds(PLAIN["time"]) + 7 * 86400)
    dated, plain = (Staged(frame, stage="inspect").rows for frame in [on_time, PLAIN])
    assert dated["label_seconds"].notna().all()
    pd.testing.assert_frame_equal(
        dated.drop(columns="label_seconds"), plain.drop(columns="label_seconds"), check_like=True
    )


def test_training_learns_only_from_labels_that_had_arrived(built):
    rows, plan = built.table("transactions"), built.table("split_plan").iloc[0]
    assert plan["delay_days"] > 7
    is_late = rows["label_seconds"] >= plan["test_start"]
    early = rows[rows["time_seconds"] < plan["gap_start"]]
    assert is_late[early.index].any()
    assert early["split"].isna().equals(is_late[early.index].rename("split"))
    assert not any(found.is_mismatch for found in differences(built.query))


def test_a_backtest_learns_only_from_labels_that_had_arrived(built):
    (period,) = built.table("backtest_periods").itertuples()
    day = seconds(OLD["time"]) // 86400
    frauds = OLD[day.between(period.train_start, period.train_end - 1)].query("is_fraud == 1")
    known = frauds[seconds(frauds["chargeback_date"]) < period.test_start * 86400]
    assert period.train_frauds + period.validation_frauds == len(known) < len(frauds)
    tuned = set(built.query("select * from backtest_scores")["transaction_id"])
    assert tuned & set(known["id"]) and not tuned & set(frauds["id"]) - set(known["id"])


@pytest.mark.duckdb_only
def test_a_saved_model_sees_each_label_from_its_arrival(built):
    new, out = built.folder / "new.parquet", built.folder / "scores.parquet"
    NEW.drop(columns=["is_fraud", "chargeback_date"]).to_parquet(new)
    assert main(["score", str(new), "--out", str(out), "--no-log", "--db", str(built.path)]) == 0

    labels = ROWS["is_fraud"].where(ROWS.index.isin(OLD.index))
    rows = ROWS.assign(is_fraud=labels, time_seconds=seconds(ROWS["time"]))
    values = history_features(rows.assign(label_seconds=seconds(ROWS["chargeback_date"])), 7)
    expected = sum(
        (((values[one["feature"]] - one["mean"]) / one["stddev"]) ** 2).fillna(1) / 2
        + np.log(one["stddev"] * np.sqrt(2 * np.pi))
        for one in json.loads(built.table("saved_models")["parameters"][0])
    )
    np.testing.assert_allclose(pd.read_parquet(out)["score"], expected[NEW.index])


def test_label_times_can_come_with_a_table_of_labels_and_count_as_of_a_date():
    reports = ROWS.query("is_fraud == 1")[["id", "chargeback_date"]]
    settings = {"label_time": "chargeback_date", "only_frauds_labelled": True}
    frame = PLAIN.drop(columns="is_fraud")
    rows = Staged(frame, labels=reports, labels_as_of="2026-04-01", **settings).rows
    np.testing.assert_array_equal(rows["label_seconds"], seconds(ROWS["chargeback_date"]))
    known = ROWS[ROWS["chargeback_date"] <= "2026-04-01"]
    assert list(rows.query("is_fraud == 1").index) == list(known.index)


def test_a_fraud_that_was_first_cleared_counts_from_its_chargeback():
    cleared = PLAIN[["id"]].assign(verdict="authentic", known=PLAIN["time"])
    frauds = ROWS.query("is_fraud == 1")
    charged = frauds[["id"]].assign(verdict="fraud", known=frauds["chargeback_date"])
    reports, frame = pd.concat([cleared, charged]), PLAIN.drop(columns="is_fraud")
    rows = Staged(frame, labels=reports, label_time="known", history=False).rows
    assert list(rows["is_fraud"]) == list(PLAIN["is_fraud"])
    expected = ROWS["chargeback_date"].fillna(ROWS["time"])
    np.testing.assert_array_equal(rows["label_seconds"], seconds(expected))


def test_times_that_contradict_the_delay_or_the_transaction_are_refused():
    with pytest.raises(InputError, match=r"label-delay-days\) is 1, but by their label times"):
        Staged(ROWS, label_delay_days=1)
    earlier = PLAIN.assign(last_chargeback=PLAIN["time"] - WAITS)
    assert Staged(earlier, history=False).rows["label_seconds"].isna().all()
    with pytest.raises(InputError, match="which is not after its transaction"):
        Staged(earlier, label_time="last_chargeback")
