"""live_metrics, live_drift and `fraudsql monitor`, over a log that dbt or the commands wrote."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import fraudsql
from fraudsql.cli import main
from live import LIVE, OLD, SETTINGS, by_pandas, days_of, unlabelled


@pytest.fixture
def db(steady, tmp_path):
    return shutil.copy(steady.path, tmp_path / "fraudsql.duckdb")


def problems(db):
    return {
        (row["kind"], row["name"]) for row in fraudsql.monitor(db=db)["drift"] if row["is_problem"]
    }


def test_the_figures_agree_with_pandas_and_ordinary_weeks_have_no_problem(steady):
    logged = LIVE.merge(
        steady.query("select cast(id as int) as id, version, decision from decisions")
    )
    expected = by_pandas(logged.assign(verdict=logged["is_fraud"].replace(0, np.nan)))
    found = steady.table("live_metrics").astype({"period_start": "datetime64[us]"})
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False)
    assert found["is_mature"].tolist() == [True, True, False]
    assert found["tp"].min() > 10

    drift = steady.table("live_drift")
    assert not drift["has_drifted"].any()
    assert set(drift["name"]) == {"gaussian", "risk", "amount", "channel"}
    risk = drift.query("name == 'risk'")["value"]
    np.testing.assert_allclose(risk, LIVE.groupby(np.arange(len(LIVE)) // 700)["risk"].mean())


@pytest.mark.duckdb_only
def test_the_index_is_that_of_the_saved_bins(steady):
    bins = steady.query("from main_store.baselines where name = 'risk' order by bin")
    assert bins["sampled_rows"].max() - bins["sampled_rows"].min() <= 1
    counts = np.histogram(LIVE["risk"].tail(700), [*bins["low"], np.inf])[0]
    now, usual = ((n + 0.5) / n.sum() for n in (counts, bins["sampled_rows"]))
    found = steady.query("from live_drift where name = 'risk'")["psi"].iloc[-1]
    assert found == pytest.approx(((now - usual) * np.log(now / usual)).sum())


@pytest.mark.duckdb_only
def test_a_change_of_data_is_a_problem_until_its_batch_is_withdrawn(db, capsys):
    before = fraudsql.monitor(db=db)
    changed = unlabelled(days_of(91, 97)).eval("risk = risk + 2").assign(channel="web")
    batch = fraudsql.score(changed, db=db).attrs["batch"]
    assert problems(db) == {
        *(("input", "risk"), ("input", "channel")),
        *(("score", "gaussian"), ("alert_rate", "gaussian")),
    }
    capsys.readouterr()
    assert main(["monitor", "--json", "--db", str(db)]) == 1
    assert "the column risk has drifted" in str(json.loads(capsys.readouterr().out)["problems"])
    fraudsql.undo(batch, db=db)
    assert fraudsql.monitor(db=db)["metrics"] == before["metrics"]
    assert main(["monitor", "--db", str(db)]) == 0


@pytest.mark.duckdb_only
@pytest.mark.parametrize("days", [(77, 83), (84, 90)], ids=["mature", "reviewed"])
def test_a_drop_in_precision_is_a_problem(db, days):
    fraudsql.feedback(days_of(*days)[["id"]].assign(is_fraud=0), db=db)
    assert problems(db) == {("precision", "gaussian")}


@pytest.mark.duckdb_only
def test_weeks_without_any_feedback_are_no_drop_and_a_stray_time_ends_no_period(db):
    later = unlabelled(days_of(91, 104)).reset_index(drop=True)
    later.loc[0, "time"] = pd.Timestamp("2062-01-01")
    fraudsql.score(later, db=db)
    found = fraudsql.monitor(db=db)
    assert [row["is_mature"] for row in found["metrics"]] == [True] * 4 + [False] * 2
    assert found["problems"] == []
    assert f"as in the period from {found['metrics'][3]['period_start']}" in found["notes"][-1]


@pytest.mark.duckdb_only
def test_a_row_counts_once_for_each_version_however_often_it_is_scored(db):
    fraudsql.threshold(30, db=db)
    for rows in days_of(91, 94), days_of(93, 97):
        fraudsql.score(unlabelled(rows).drop(columns="id"), db=db)
    fraudsql.score(unlabelled(days_of(84, 90)), db=db)
    fraudsql.score(unlabelled(days_of(84, 90)), db=db, version=1)
    metrics = pd.DataFrame(fraudsql.monitor(db=db)["metrics"])
    assert metrics["version"].tolist() == [1, 1, 1, 2, 2]
    assert set(metrics["transactions"]) == {700}
    assert metrics["frauds"][2] == metrics["frauds"][3] == days_of(84, 90)["is_fraud"].sum()


@pytest.mark.duckdb_only
def test_a_hashed_split_takes_the_latest_weeks_as_usual(build):
    """Early rows have little history, and so are unlike all that come later."""
    rows = OLD.assign(risk=OLD["risk"] + 9 * (OLD.index < 3500))
    built = build(rows, "+new_baselines", split="holdout", **SETTINGS)
    usual = built.query("from new_baselines where subject = 'number_risk'")
    assert usual["sampled_rows"].sum() == 1400
    assert usual["value_sum"].sum() == pytest.approx(rows["risk"].tail(1400).sum())
