"""The commands as functions, on tables in memory."""

import pkgutil
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fraudsql
from fraudsql import commands
from live import OLD, days_of, unlabelled
from team import Team

pytestmark = pytest.mark.duckdb_only

NEW = unlabelled(days_of(91, 92))


@pytest.fixture
def team(steady, tmp_path, monkeypatch):
    team = Team(tmp_path)
    shutil.copy(steady.path, team.database)
    team.file(NEW, "new.csv")
    monkeypatch.setenv("FRAUDSQL_DB", str(team.database))
    return team


@pytest.mark.slow
def test_training_returns_the_leaderboard_and_prints_a_comparison(team, capsys):
    rows = days_of(0, 90)
    board = fraudsql.train(
        unlabelled(rows).set_index("id"),
        labels=pl.from_pandas(rows[["id", "is_fraud"]]),
        detectors="gaussian",
        gaussian_features=("Hour",),
        capacity=np.int64(3),
    )
    pd.testing.assert_frame_equal(board, team.query("from leaderboard"))
    assert team.query("from dataset")["frauds"].item() == rows["is_fraud"].sum()
    printed = capsys.readouterr().out
    assert "Version 1 is better. To go back to it, run `fraudsql promote 1`." in printed
    assert not fraudsql.check()["is_mismatch"].any()


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_a_table_scores_as_its_file_does(team, convert):
    found = fraudsql.score(convert(NEW), log=False)
    pd.testing.assert_frame_equal(found.reset_index(drop=True), team.scores())
    assert found.index.equals(NEW.index) == (convert is pd.DataFrame)
    assert len(team.query("from decisions")) == 2100


def test_a_day_from_scoring_to_feedback_and_back(team):
    logged, verdicts = (len(team.query(f"from {name}")) for name in ("decisions", "feedback"))
    scores = fraudsql.score(NEW)
    queue = fraudsql.queue(day=NEW["time"].min(), capacity=3)
    assert set(queue["day"]) == {NEW["time"].min()}
    batch = fraudsql.feedback(queue.assign(verdict="fraud"))
    assert len(team.query("from feedback")) == verdicts + len(queue) > verdicts
    fraudsql.undo(batch)
    assert len(team.query("from feedback")) == verdicts
    fraudsql.undo(scores.attrs["batch"])
    assert len(team.query("from decisions")) == logged

    fraudsql.threshold(40)
    fraudsql.promote(1)
    assert fraudsql.models()["scoring"].fillna("").tolist() == ["pinned", ""]
    assert fraudsql.export(version=2) + "\n" == team.run("export", "--version", 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fraudsql.score(NEW.drop(columns="amount")), "^[^/]*the table[^/]*$"),
        (lambda: fraudsql.score(NEW.iloc[:0]), "^the table has a header but no rows"),
        (lambda: fraudsql.score(NEW.to_numpy()), "must be a path or a pandas"),
        (lambda: fraudsql.score(NEW.assign(Amount=1)), "two columns called amount"),
        (lambda: fraudsql.score(NEW, reason=True), "no setting reason"),
        (lambda: fraudsql.train(OLD, lable="x"), "no setting lable"),
        (lambda: fraudsql.export(engine="oracle"), "not on oracle"),
    ],
)
def test_bad_input_raises_and_names_no_temporary_file(team, call, message):
    with pytest.raises(fraudsql.InputError, match=message):
        call()


def test_each_command_has_a_documented_function():
    import fraudsql.reporting.page

    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        assert callable(getattr(fraudsql, name))
        assert getattr(fraudsql, name).__doc__


def test_light_commands_import_neither_pandas_nor_dbt(team):
    script = """if True:
        import sys, fraudsql
        assert not {"duckdb", "jinja2"} & sys.modules.keys()
        from fraudsql.cli import main
        assert main(["models"]) == main(["queue"]) == main(["export"]) == 0
        assert not {"pandas", "dbt"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)
