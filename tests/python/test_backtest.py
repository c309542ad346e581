"""The backtest follows the Fraud Detection Handbook's protocol, and never looks ahead."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import tables
from engines import DuckDB
from fraudsql.errors import InputError

START = pd.Timestamp("2026-01-01")
CAPACITY, DELAY, TEST_DAYS, TRAIN_DAYS = 15, 2, 4, 10
TEST_STARTS = {1: 16, 2: 20}
SETTINGS = {
    "capacity": CAPACITY,
    "label_delay_days": DELAY,
    "backtest_days": TEST_DAYS,
    "backtest_train_days": TRAIN_DAYS,
    "backtest_periods": 2,
    "history": False,
    "rules": {"abroad": "is_abroad = 1"},
}
OPERATIONS = {
    "thresholds": "detector",
    "threshold_choices": "threshold",
    "reasons": "transaction_id, rank nulls last",
    "drift": "period, kind, name",
    "rule_metrics": "rule_name",
    "backtest": "period, detector",
}
SELECTION = " ".join(f"+{model}" for model in OPERATIONS)


@pytest.fixture(scope="module")
def frame():
    """24 days. Most frauds of each four days fall on the same few cards."""
    frame = tables.with_categories(tables.transactions(rows=4000, frauds=400))
    random = np.random.default_rng(2)
    day = random.integers(0, 24, len(frame))
    is_stolen = (frame["Class"] == 1) & (random.random(len(frame)) < 0.5)
    cards = np.where(
        is_stolen,
        day // 4 * 8 + random.integers(0, 8, len(frame)),
        random.integers(0, 900, len(frame)),
    )
    return frame.assign(
        Time=START + pd.to_timedelta(day * 86400 + frame["Time"] % 86400, unit="s"), card=cards
    ).set_axis(range(1, len(frame) + 1))


@pytest.fixture(scope="module")
def built(build, frame):
    return build(frame, SELECTION, gaussian_features=["x1", "x2"], block_precision=0.9, **SETTINGS)


def days(frame):
    return (frame["Time"] - START).dt.days


def gaussian_scores(rows, fitted):
    normal = fitted.loc[fitted["Class"] == 0, ["x1", "x2"]]
    z = (rows[["x1", "x2"]] - normal.mean()) / normal.std(ddof=0)
    return ((z**2).fillna(1) / 2 + np.log(normal.std(ddof=0) * np.sqrt(2 * np.pi))).sum(axis=1)


def replay(frame, period):
    """A period's test rows on cards not yet known to be stolen, as pandas scores and flags them."""
    frame = frame.assign(day=days(frame))
    start = TEST_STARTS[period]
    first, end = start - DELAY - TRAIN_DAYS, start - DELAY
    fitted = frame[frame["day"].between(first, end - 3)]
    tuning = frame[frame["day"].between(end - 2, end - 1)]

    scores = gaussian_scores(tuning, fitted).sort_values(ascending=False)
    caught = tuning["Class"][scores.index].cumsum().to_numpy()
    best = np.argmax(5 * caught / (4 * caught[-1] + np.arange(1, len(caught) + 1)))
    threshold = scores.iloc[best : best + 2].mean()

    tested = []
    for day in range(start, start + TEST_DAYS):
        known = frame[(frame["Class"] == 1) & frame["day"].between(first, day - DELAY - 1)]
        tested.append(frame[(frame["day"] == day) & ~frame["card"].isin(known["card"])])
    test = pd.concat(tested)
    test["score"] = gaussian_scores(test, fitted)
    return test.assign(is_flagged=test["score"] > threshold)


def card_precision(test, leave_out_caught=True):
    caught, precisions = set(), []
    for _, day in test.groupby("day"):
        cards = day[~day["card"].isin(caught)].groupby("card")[["score", "Class"]].max()
        checked = cards.nlargest(CAPACITY, "score")
        precisions.append(checked["Class"].sum() / CAPACITY)
        if leave_out_caught:
            caught |= set(checked.index[checked["Class"] == 1])
    return np.mean(precisions)


def figures(test, is_flagged):
    frauds = test[test["Class"] == 1]
    is_caught = is_flagged[frauds.index]
    is_extra = is_caught & ~frauds["is_flagged"]
    return {
        "transactions": len(test),
        "alerts": is_flagged.sum(),
        "precision": is_caught.sum() / is_flagged.sum(),
        "recall": is_caught.mean(),
        "caught_amount": frauds["Amount"][is_caught].sum(),
        "missed_amount": frauds["Amount"][~is_caught].sum(),
        "extra_alerts": (is_flagged & ~test["is_flagged"]).sum(),
        "extra_frauds": is_extra.sum(),
        "extra_amount": frauds["Amount"][is_extra].sum(),
    }


@pytest.mark.parametrize("period", TEST_STARTS)
def test_a_detector_is_refitted_and_judged_as_pandas_does_it(built, frame, period):
    test = replay(frame, period)
    row = built.query(f"select * from backtest where period = {period} and is_champion").iloc[0]
    expected = figures(test, test["is_flagged"]) | {
        "average_precision": average_precision_score(test["Class"], test["score"]),
        "card_precision": card_precision(test),
        "training_days": TRAIN_DAYS,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)
    assert pd.Timestamp(row["first_date"]) == START + pd.Timedelta(days=TEST_STARTS[period])


def test_the_data_exercises_the_protocol(built, frame):
    tests = [replay(frame, period) for period in TEST_STARTS]
    assert any(card_precision(test) != card_precision(test, False) for test in tests)
    assert built.table("backtest").query("is_champion")["transactions"].sum() < sum(
        days(frame) >= 16
    )


@pytest.mark.parametrize("period", TEST_STARTS)
def test_a_rule_shows_what_it_catches_that_the_champion_misses(built, frame, period):
    test = replay(frame, period)
    row = built.query(f"select * from backtest where period = {period} and is_rule").iloc[0]
    expected = figures(test, test["is_abroad"]) | {
        "average_precision": average_precision_score(test["Class"], test["is_abroad"])
    }
    assert expected["extra_frauds"] > 0
    assert row[list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.duckdb_only
def test_nothing_is_learnt_from_the_delay_or_the_test_days(build, frame):
    """Other labels after period 1's training, and other rows after its test, change no score."""
    is_late, is_later = days(frame) >= TEST_STARTS[1] - DELAY, days(frame) >= TEST_STARTS[2]
    altered = frame.assign(
        Class=frame["Class"]
        .mask(is_late, (frame["shop"] == "shop 9") | (frame["x3"] > 1))
        .astype(int),
        x1=frame["x1"].mask(is_later, 50 * frame["x1"]),
        channel=frame["channel"].mask(is_later, "kiosk"),
    )
    detectors = ["gaussian", "gaussian_tails"]
    before, after = (
        build(
            table,
            "+backtest_scores",
            detectors=detectors,
            backtest_detectors="all",
            split="holdout",
            **SETTINGS,
        ).query("select * from backtest_scores where period = 1 order by detector, transaction_id")
        for table in (frame, altered)
    )
    assert set(before["detector"]) == set(detectors)
    pd.testing.assert_frame_equal(before, after, rtol=1e-9)


@pytest.mark.duckdb_only
def test_a_refit_on_the_main_rows_gives_the_main_encodings_and_parameters(build, frame):
    built = build(frame, "+gaussian_parameters +fold_sizes", history=False)
    encodings, parameters = built.render("""
        -- {{ ref("dataset") }} {{ ref("stg_columns") }}
        {{ fraudsql.model_on("category_encodings", {"parted_rows": ref("parted_rows")}) }};
        -- {{ ref("fitting_rows") }} {{ ref("features") }} {{ ref("fold_sizes") }}
        {{ fraudsql.fit_gaussian({}, fraudsql.training_set()) if execute }}
    """).split(";")
    for query, table in [(encodings, "category_encodings"), (parameters, "gaussian_parameters")]:
        refitted = built.query(f"from ({query}) order by all")
        stored = built.query(f"select {', '.join(refitted)} from {table} order by all")
        pd.testing.assert_frame_equal(refitted, stored)


@pytest.mark.duckdb_only
def test_a_blend_is_refitted_with_its_members(build, frame):
    members = {"logistic": 1, "logistic_weighted": 1}
    built = build(
        frame,
        "+backtest_scores",
        detectors=["blend"],
        options={"blend": {"members": members, "most_steps": 0}},
        backtest_detectors="all",
        **SETTINGS,
    )
    scores = built.query("from backtest_scores where split = 'test' and period = 2")
    scores = scores.pivot(index="transaction_id", columns="detector", values="score")
    logits = np.log(scores / (1 - scores))
    inputs = logits[list(members)].assign(one=1)
    weights = np.linalg.lstsq(inputs, logits["blend"])[0]
    np.testing.assert_allclose(inputs @ weights, logits["blend"], atol=1e-6)
    kept = set(built.table("blend_parameters")["member"])
    assert kept and list(weights[:2] > 0.1) == [name in kept for name in members]


@pytest.mark.duckdb_only
def test_a_table_of_two_days_has_no_backtest(build):
    built = build(tables.transactions(), "+backtest")
    assert built.table("backtest").empty
    assert not [line for line in built.said if "Backtesting" in line]


@pytest.mark.spark_only
def test_every_operations_table_is_the_same_as_on_duckdb(built, frame, tmp_path):
    twin = DuckDB(tmp_path).new_database("twin")
    twin.run(SELECTION, **built.settings | {"source": twin.add_source(frame)})
    for model, order in OPERATIONS.items():
        query = f"select * from {model} order by {order}"
        on_spark, on_duckdb = (
            table.apply(lambda c: pd.to_datetime(c) if c.name.endswith("_date") else c)
            for table in (built.query(query), twin.query(query))
        )
        assert len(on_duckdb) > 0
        pd.testing.assert_frame_equal(on_spark, on_duckdb, check_dtype=False, obj=model)


@pytest.mark.spark_only
@pytest.mark.parametrize(
    ("condition", "reason"), [("amout > 9", "amout"), ("amount > 9 (", "syntax error")]
)
def test_spark_says_why_a_rule_is_bad(built, condition, reason):
    before = built.settings
    with pytest.raises(InputError, match=f"the rule big .* on a transaction: .*{reason}"):
        built.run("transactions", rules={"big": condition})
    built.settings = before
