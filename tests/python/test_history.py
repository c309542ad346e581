"""History features use only the past, and new rows get the values of a full rebuild."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import tables
from cards import START, between, payments
from fraudsql.cli import main
from fraudsql.reference.history import history_features

ROWS = payments()
ROWS.loc[5, "time"] = pd.NaT
OLD, NEW = ROWS.drop(between(ROWS, 76, 79).index), between(ROWS, 76, 79)
NEW = NEW.assign(card=NEW["card"].mask(NEW["id"] == NEW["id"].min(), 7))  # A first-ever card.
LATE = between(OLD, 50, 50).head(3).assign(id=[1, 2, 3], amount=[11.5, 12.5, 13.5], is_fraud=0)


def stored(built):
    return built.table("transactions").set_index("transaction_id").sort_index()


def staged(frame):
    """What `transactions` holds of a frame, worked out here."""
    seconds = (frame["time"] - pd.Timestamp(0)).dt.total_seconds()
    return frame.assign(time_seconds=seconds).set_index("id").sort_index()


NAMES = list(history_features(staged(ROWS), 7))


@pytest.fixture(scope="module")
def trained(build, engine):
    """On Spark, test_decisions.py covers the saved model."""
    select = "+saved_models +history" if engine.name == "duckdb" else "+transactions"
    return build(OLD, select=select, gaussian_features=NAMES)


def features_of_new_rows(built, frame, name):
    """The history features that the saved model gives these rows."""
    built.add_source(frame.drop(columns="is_fraud"), name)
    built.query(f"create table {name} as from '{built.folder / name}.parquet'")
    sql = built.render(f"{{{{ fraudsql.score('{name}') }}}}")
    steps = sql[: sql.rindex("select score,")]
    found = built.query(f"{steps} select fraudsql_source_row.id, * from decided")
    return found.set_index("id").sort_index().rename(columns=lambda name: name[2:])[NAMES]


def assert_same(found, expected):
    assert list(found.index) == list(expected.index)
    np.testing.assert_allclose(found[NAMES], expected[NAMES], rtol=1e-12, atol=1e-12)


def test_training_agrees_with_pandas(trained):
    assert_same(stored(trained), history_features(staged(OLD), 7))


def test_the_reference_gives_values_worked_by_hand():
    rows = pd.DataFrame(
        [
            (0, "a", 10, 1),
            (1, "a", 20, 0),
            (1, "a", 60, 0),
            (7, "b", 5, 0),
            (7.5, "a", 99, 0),
            (38.5, "a", 8, 0),
        ],
        columns=["day", "card", "amount", "is_fraud"],
    )
    found = history_features(rows.assign(time_seconds=rows["day"] * 86400, merchant="m"), 7)
    assert list(found["card_count_1d"]) == [1, 2, 2, 1, 1, 1]
    assert list(found["card_mean_amount_7d"]) == pytest.approx([10, 15, 35, 5, 179 / 3, 8])
    assert found["amount_to_card_mean"][4] == pytest.approx(np.log(100 / 31))
    assert list(found["days_since_card_use"]) == [30, 1, 1, 30, 6.5, 30]
    assert list(found["is_new_merchant"]) == [1, 0, 0, 1, 0, 1]
    assert list(found["merchant_fraud_rate_30d"]) == [0, 0, 0, 0, 1, 0]
    assert list(found["days_since_last_merchant_fraud"]) == [37, 37, 37, 37, 7.5, 37]
    assert list(found["merchant_fraud_streak"]) == [0, 0, 0, 0, 1, 0]
    assert found["card_week_to_earlier_weeks"][4] == pytest.approx(np.log((1 + 2000**0.5) / 11))
    assert list(found["is_weekend"]) == [0, 0, 0, 0, 0, 1]


@pytest.mark.duckdb_only
def test_new_late_and_repeated_rows_get_the_values_of_a_rebuild(trained):
    batch = pd.concat([NEW, LATE, between(OLD, 60, 75)])
    expected = history_features(staged(pd.concat([OLD, NEW, LATE])), 7)
    assert_same(features_of_new_rows(trained, batch, "batch"), expected.loc[sorted(batch["id"])])


@pytest.mark.duckdb_only
def test_no_feature_looks_ahead(build, trained):
    """Every later row changes or goes, and every label that is still inside the delay flips."""
    now = START + pd.Timedelta(days=55)
    changed = OLD.copy()
    is_later = changed["time"] > now
    changed.loc[is_later, "time"] += pd.Timedelta(hours=30)
    for column in ["card", "merchant", "amount"]:
        changed.loc[is_later, column] = changed.loc[is_later, column].array[::-1]
    changed.loc[changed["time"] >= now - pd.Timedelta(days=7), "is_fraud"] ^= 1
    changed = changed[~is_later | (changed["id"] % 3 > 0)]

    before, after = stored(trained), stored(build(changed, select="+transactions"))
    earlier, later = (sorted(changed["id"][test(now)]) for test in [OLD["time"].le, OLD["time"].gt])
    pd.testing.assert_frame_equal(after.loc[earlier, NAMES], before.loc[earlier, NAMES])
    assert after.loc[later, NAMES].ne(before.loc[later, NAMES]).any().sum() == len(NAMES)


@pytest.mark.duckdb_only
def test_without_a_delay_a_row_still_never_sees_its_own_label(build):
    built = build(OLD, select="+transactions", label_delay_days=0)
    assert_same(stored(built), history_features(staged(OLD), 0))


@pytest.mark.duckdb_only
def test_the_command_the_shell_and_an_export_score_as_training_did(trained, tmp_path, capsys):
    expected = trained.query("select gaussian from detector_scores order by transaction_id")
    source, out = trained.folder / "given.parquet", tmp_path / "scores.parquet"
    assert (
        main(["score", str(source), "--out", str(out), "--no-log", "--db", str(trained.path)]) == 0
    )
    assert main(["export", "--table", "t", "--history", "past", "--db", str(trained.path)]) == 0

    with duckdb.connect() as elsewhere:
        elsewhere.register("past", trained.table("history"))
        elsewhere.execute(f"create view t as from '{source}'")
        exported = elsewhere.sql(capsys.readouterr().out).df().sort_values("id")
    with duckdb.connect(trained.path, read_only=True) as shell:
        shell.execute("set TimeZone = 'Asia/Tokyo'")
        zoned = f"select * replace (time at time zone 'UTC' as time) from '{source}'"
        shell.execute(f"create temporary view t as {zoned}")
        from_shell = shell.sql("from fraudsql_score(t) order by id").df()

    written = pd.read_parquet(out)
    assert list(written["transaction_id"]) == list(OLD["id"])
    for found in [written, exported, from_shell]:
        np.testing.assert_allclose(found["score"], expected["gaussian"], rtol=1e-9)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("frame", "settings", "expected"),
    [
        (OLD, {"history": False}, []),
        (tables.transactions(), {}, []),
        (
            OLD.drop(columns=["merchant", "amount"]).assign(is_night=OLD["id"] % 5),
            {},
            [n for n in NAMES if not any(word in n for word in ["merchant", "amount", "weeks"])],
        ),
    ],
)
def test_only_the_features_that_columns_and_settings_allow(build, frame, settings, expected):
    columns = build(frame, select="+transactions", **settings).table("transactions").columns
    assert [name for name in NAMES if name in columns] == expected


@pytest.mark.duckdb_only
@pytest.mark.parametrize("settings", [{"split": "holdout"}, {"split_column": "part"}])
def test_under_a_random_split_no_test_label_reaches_a_feature(build, settings):
    part = np.where((OLD["id"] % 3 == 0) & (OLD["time"] < OLD["time"].max()), "test", "train")
    found = stored(build(OLD.assign(part=part), select="+transactions", **settings))
    rows = staged(OLD)
    hidden = rows.assign(is_fraud=rows["is_fraud"].mask(found["split"] == "test"))
    assert hidden["is_fraud"].sum() < rows["is_fraud"].sum()
    assert_same(found, history_features(hidden, 7))
