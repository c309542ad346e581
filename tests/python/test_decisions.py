"""Decisions are logged once, feedback is kept, and both join the history."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest

import tables
from cards import between, payments
from fraudsql.cli import main
from fraudsql.errors import InputError

ROWS = payments(cards=200)
OLD = between(ROWS, 0, 65)
FIRST, SECOND = (between(ROWS, *days).drop(columns="is_fraud") for days in [(66, 72), (73, 79)])
VERDICTS = between(ROWS, 66, 72)[["id", "is_fraud"]]
FEATURES = [
    "card_count_7d",
    "amount_to_card_mean",
    "merchant_fraud_rate_7d",
    "merchant_fraud_streak",
]
SCORE = "decisions_on_new_rows"


def command(built, name, frame, *flags):
    """Runs a command on a frame as a CSV file, and returns its exit status."""
    path = built.folder / "input.csv"
    frame.to_csv(path, index=False)
    out = ["--out", str(built.folder / "scores.parquet")] if name == "score" else []
    return main([name, str(path), *out, *flags, "--db", str(built.path)])


def count(built, table):
    return built.query(f"select count(*) as total from {table}")["total"][0]


@pytest.fixture(scope="module")
def looped(build):
    """Trained, then a first batch, its feedback and a second batch, all from dbt."""
    built = build(OLD, select="+review_queue +history", gaussian_features=FEATURES, capacity=2)
    built.give(SCORE, new_rows=FIRST)
    built.give(f"feedback {SCORE}", feedback=VERDICTS, new_rows=SECOND)
    return built


def test_the_second_batch_sees_the_first_and_its_feedback(looped):
    source = looped.add_source(ROWS.drop(columns="is_fraud"), "everything")
    if looped.engine.name == "duckdb":
        looped.query(f"create view everything as from '{source}'")
    labels = looped.add_source(between(ROWS, 0, 72)[["id", "is_fraud"]], "truth")
    labels = f"'{labels}'" if looped.engine.name == "duckdb" else labels
    history = looped.query(
        f"select history.is_fraud, truth.is_fraud as truth from history left join {labels} as truth"
        " on cast(history.transaction_id as bigint) = truth.id"
    )
    assert len(history) == len(ROWS)
    np.testing.assert_array_equal(history["is_fraud"].astype(float), history["truth"].astype(float))

    at_once = looped.query(looped.render("{{ fraudsql.score('everything') }}")).set_index("id")
    logged = looped.table("decisions")
    assert sorted(logged["transaction_id"].astype(int)) == sorted([*FIRST["id"], *SECOND["id"]])
    expected = at_once.loc[logged["transaction_id"].astype(int)]
    np.testing.assert_allclose(logged["score"], expected["score"], rtol=1e-9)
    assert list(logged["decision"]) == list(expected["decision"])
    trained = looped.table("detector_scores").set_index("transaction_id")["gaussian"]
    np.testing.assert_allclose(at_once.loc[trained.index, "score"], trained, rtol=1e-9)


def test_logged_rows_are_queued_unless_feedback_confirms_their_card(looped):
    queued = SECOND[SECOND["id"].isin(looped.table("review_queue")["transaction_id"].astype(int))]
    confirmed = between(ROWS, 66, 72).query("is_fraud == 1")["card"].dropna()
    assert queued.groupby(queued["time"].dt.day)["card"].nunique().max() == 2
    assert not queued["card"].isin(confirmed).any()


def test_a_batch_and_a_verdict_are_stored_once(looped):
    looped.give(f"feedback {SCORE}", feedback=VERDICTS, new_rows=pd.concat([SECOND, FIRST]))
    assert count(looped, "decisions") == len(FIRST) + len(SECOND)
    assert count(looped, "feedback") == len(VERDICTS)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (FIRST.head(1).assign(amount=1.23), f"id {FIRST['id'].iloc[0]} came before with other"),
        (OLD.head(1).assign(merchant="other"), f"id {OLD['id'].iloc[0]} came before with other"),
        (FIRST.head(2).assign(id=77), "id 77 comes more than once"),
        (FIRST.head(2).assign(id=4000123412349876), "id ...9876 comes more than once"),
        (FIRST.head(2).assign(id="4000123412349876/03"), "id ...9876/03 comes more than once"),
    ],
)
def test_a_reused_id_is_refused_and_nothing_is_stored(looped, frame, message, capsys):
    before = count(looped, "decisions")
    assert command(looped, "score", pd.concat([SECOND.head(1).assign(id=5), frame])) == 2
    assert message in capsys.readouterr().err
    assert count(looped, "decisions") == before
    assert not (looped.folder / "scores.parquet").exists()


@pytest.mark.duckdb_only
def test_dbt_refuses_a_reused_id_too(looped):
    with pytest.raises(InputError, match="came before with other values"):
        looped.give(SCORE, new_rows=FIRST.assign(amount=1.23))


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"id": [1000, 8, 9], "is_fraud": 1}, "'8' and 1 more, which .* 2 of its 3 ids"),
        ({"id": [1000, None], "is_fraud": [1, 1]}, "a verdict without an id"),
        ({"id": [1000, 1001], "verdict": ["fraud", "maybe"]}, "'maybe' in row 2"),
        ({"id": [1000], "outcome": ["fine"]}, "no verdict column"),
    ],
)
def test_bad_feedback_is_refused_and_nothing_is_stored(looped, columns, message):
    with pytest.raises(InputError, match=message):
        looped.give("feedback", feedback=pd.DataFrame(columns))
    assert count(looped, "feedback") == len(VERDICTS)


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_the_next_training_uses_feedback_and_loses_nothing(build):
    built = build(OLD, select="+saved_models +history", gaussian_features=FEATURES)
    assert command(built, "score", FIRST, "--no-log") == 0
    assert count(built, "decisions") == 0
    assert command(built, "score", FIRST) == 0
    cleared, new = OLD.query("is_fraud == 1")["id"].iloc[0], FIRST["id"].iloc[0]
    built.give("feedback", feedback=pd.DataFrame({"id": [cleared, new], "verdict": "authentic"}))
    built.give("feedback", feedback=pd.DataFrame({"transaction_id": [new]}))

    with pytest.raises(InputError, match="no fraud in validation"):
        built.run(
            "+saved_models",
            source=built.add_source(OLD.assign(is_fraud=0).query(f"id != {cleared}")),
        )
    assert count(built, "history") == len(OLD) + len(FIRST)

    grown = pd.concat([OLD, FIRST.iloc[:50]])
    built.run("+saved_models", "--full-refresh", source=built.add_source(grown))
    assert command(built, "train", grown, "--refit", "--detector", "gaussian") == 0
    labels = built.table("transactions").set_index("transaction_id")["is_fraud"]
    assert list(labels[[cleared, new]]) == [0, 1]
    assert (count(built, "decisions"), count(built, "feedback")) == (len(FIRST), 3)

    assert command(built, "score", FIRST) == 0
    assert set(built.table("decisions")["version"]) == {1, 3}
    assert count(built, "history") == len(OLD) + len(FIRST)


@pytest.mark.duckdb_only
def test_without_ids_overlapping_files_join_the_history_once(build):
    old, first, second = (frame.drop(columns="id") for frame in [OLD, FIRST, SECOND])
    built = build(old, select="+saved_models +history", gaussian_features=FEATURES)
    for frame in [first, first, pd.concat([first, second])]:
        assert command(built, "score", frame) == 0
    assert count(built, "decisions") == 2 * len(first) + len(second)
    assert count(built, "history") == len(ROWS)

    with pytest.raises(InputError, match="names 3, which is a row number in more than one file"):
        built.give("feedback", feedback=pd.DataFrame({"transaction_id": [3], "is_fraud": 1}))
    key = built.query("select min(transaction_id) as key from decisions where is_first")["key"]
    built.give("feedback", feedback=key.to_frame("transaction_id"))
    built.run("+transactions", source=built.add_source(pd.concat([old, first, second])))
    assert built.table("transactions")["is_fraud"].sum() == old["is_fraud"].sum() + 1


@pytest.mark.duckdb_only
def test_without_cards_a_batch_is_known_by_its_values_and_explained(build):
    frame = tables.transactions().rename(columns={"x1": "score", "x2": "decision"})
    built = build(frame, select="+saved_models +history", gaussian_features=["score", "decision"])
    batch = frame[["score", "decision"]]
    for rows in [batch[::-1], batch.assign(score=batch["score"] + 1), batch]:
        assert command(built, "score", rows) == 0
    assert command(built, "score", batch, "--reasons") == 0
    assert built.table("decisions")["transaction_id"].nunique() == 3 * len(batch)
    assert (count(built, "decisions"), count(built, "history")) == (3 * len(batch), 0)

    written = pd.read_parquet(built.folder / "scores.parquet")
    assert list(written["reason_1"].notna()) == list(written["is_flagged"])
    alerts = written.dropna(subset="reason_1")
    own = [batch.loc[row, name] for row, name in alerts["reason_1"].items()]
    np.testing.assert_allclose(alerts["reason_1_value"], own)
    assert all(row.reason_1 in row.reason_1_words for row in alerts.itertuples())
    assert (alerts["reason_1_share"] >= alerts["reason_2_share"].fillna(0)).all()


@pytest.mark.duckdb_only
def test_a_failed_write_logs_nothing(looped, monkeypatch):
    def fail(*arguments):
        raise duckdb.IOException("No space left on device")

    before = count(looped, "decisions")
    monkeypatch.setattr("fraudsql.writer.write", fail)
    assert command(looped, "score", SECOND.assign(id=SECOND["id"] + 10_000)) == 1
    assert count(looped, "decisions") == before


def test_the_next_training_reads_the_feedback(looped):
    given = looped.settings["source"]
    looped.run("+transactions", source=looped.add_source(pd.concat([OLD, FIRST]), "grown"))
    looped.settings["source"] = given
    labels = looped.table("transactions").set_index("transaction_id")["is_fraud"]
    assert labels[VERDICTS["id"]].tolist() == VERDICTS["is_fraud"].tolist()


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_reviewed_rows_do_not_judge(build):
    built = build(OLD, select="+backtest_periods +drift_periods", gaussian_features=FEATURES)
    unchanged = ["select fraud_rate from dataset", "select * from backtest_periods order by 1"]
    unchanged.append("select transaction_id from transactions where split = 'test' order by 1")
    before = [built.query(sql) for sql in unchanged]

    alerts = VERDICTS.query("is_fraud == 1 or id % 20 == 0")
    grown = built.add_source(pd.concat([OLD, FIRST]), "grown")
    built.settings["source"] = grown
    built.give("+backtest_periods +drift_periods", feedback=alerts)
    reviewed = built.query("select * from transactions where is_reviewed")
    assert set(reviewed["transaction_id"]) == set(alerts["id"])
    assert reviewed["split"].isna().all()  # They are later than the test days.
    for sql, expected in zip(unchanged, before, strict=True):
        pd.testing.assert_frame_equal(built.query(sql), expected)
    assert not built.query("select * from drift_periods where periods_ago = 0")["is_training"][0]

    built.give("+transactions", feedback=VERDICTS)
    complete = built.table("transactions").set_index("transaction_id").loc[VERDICTS["id"]]
    assert set(complete["split"]) == {"test"}


@pytest.mark.duckdb_only
def test_a_refused_file_does_not_change_what_feedback_means(build):
    rows = OLD.assign(id=[f"-n{number}" for number in OLD["id"]])
    built = build(rows, select="+saved_models +history", gaussian_features=FEATURES)
    refused = built.add_source(OLD.drop(columns="id").assign(is_fraud=0), "refused")
    with pytest.raises(InputError, match="0 frauds"):
        built.run("+transactions", source=refused)

    key = rows.query("is_fraud == 0")["id"].iloc[0]
    # A written CSV file has an apostrophe before such an id.
    assert command(built, "feedback", pd.DataFrame({"id": [f"'{key}"], "verdict": "fraud"})) == 0
    assert built.query(f"from history where transaction_id = '{key}'")["is_fraud"][0] == 1


@pytest.mark.spark_only
def test_spark_can_plan_the_log_of_a_model_with_many_inputs(build):
    random = np.random.default_rng(0)
    rows = pd.DataFrame(random.normal(size=(600, 30))).add_prefix("x")
    features = list(rows)
    rows = rows.assign(id=range(600), is_fraud=(rows["x0"] + rows["x1"] > 2).astype(int))
    built = build(rows[:500], "+saved_models +history +decisions", gaussian_features=features)
    built.run("decisions_on_new_rows", new_rows=built.add_source(rows[500:], "today"))
    assert count(built, "decisions") == 100


@pytest.mark.spark_only
def test_spark_applies_a_rule_explains_it_and_forgets_the_card(looped):
    def operation(macro, **arguments):
        looped.said.clear()
        looped.project().dbt("run-operation", macro, "--args", json.dumps(arguments))
        return "\n".join(looped.said)

    rows = SECOND.dropna().tail(12)
    rows = rows.assign(id=rows["id"] + 10_000, time=rows["time"].max() + pd.Timedelta("1D"))
    cards = rows["card"][:4]
    when = "card_count_7d >= 1 and \"merchant\" <> 'O''Neil\\'"
    listed = looped.add_table(cards.to_frame(), "stolen")
    operation("add_rule", name="stolen", then="block", when=when, column="card", values=listed)
    looped.give(SCORE, new_rows=rows)
    blocked = looped.query("select id from decisions where rule = 'stolen' and decision = 'block'")
    assert set(blocked["id"].astype(int)) == set(rows["id"][rows["card"].isin(cards)])
    assert f"The rule stolen decided: block when {when}" in operation(
        "explain", id=blocked["id"][0]
    )

    cases = looped.query(looped.render("{{ fraudsql.review_cases() }}"))
    assert cases["reasons"].notna().any() and cases["recent"].notna().any()
    of_card = f"history where card = '{cards.iloc[0]}'"
    others = count(looped, "history") - count(looped, of_card)
    operation("forget", card=str(cards.iloc[0]))
    assert (count(looped, of_card), count(looped, "history")) == (0, others)
