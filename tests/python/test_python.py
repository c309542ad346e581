"""The commands as functions, on tables in memory."""

import pkgutil
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cards
import fraudsql
from fraudsql import commands
from team import Team

ROWS = cards.payments()
OLD, NEW = cards.between(ROWS, 0, 69), cards.between(ROWS, 70, 79).drop(columns="is_fraud")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    team = Team(tmp_path_factory.mktemp("python"))
    team.file(NEW, "new.csv")
    team.board = fraudsql.train(
        OLD.drop(columns="is_fraud").set_index("id"),
        db=str(team.database),
        labels=pl.from_pandas(OLD[["id", "is_fraud"]]),
        detectors="gaussian",
        capacity=np.int64(3),
    )
    return team


@pytest.fixture
def team(trained, tmp_path, monkeypatch):
    team = trained.copy(tmp_path)
    monkeypatch.setenv("FRAUDSQL_DB", str(team.database))
    return team


def test_training_returns_the_leaderboard(trained):
    pd.testing.assert_frame_equal(trained.board, trained.query("from leaderboard"))
    assert trained.query("select sum(is_fraud) from transactions").iloc[0, 0] == OLD.is_fraud.sum()


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_a_table_scores_as_its_file_does(team, convert):
    found = fraudsql.score(convert(NEW), log=False)
    pd.testing.assert_frame_equal(found.reset_index(drop=True), team.scores())
    assert found.index.equals(NEW.index) == (convert is pd.DataFrame)
    assert team.query("from decisions").empty


def test_a_day_from_scoring_to_feedback_and_back(team):
    scores = fraudsql.score(NEW)
    queue = fraudsql.queue(day=pd.Timestamp("2026-03-20"))
    assert set(queue["day"]) == {pd.Timestamp("2026-03-20")}
    verdicts = fraudsql.feedback(queue.assign(verdict="fraud"))
    assert set(team.query("from feedback")["transaction_id"]) == set(queue["transaction_id"])
    fraudsql.undo(verdicts)
    assert (len(team.query("from feedback")), len(team.query("from decisions"))) == (0, len(NEW))
    fraudsql.undo(scores.attrs["batch"])
    assert team.query("from decisions").empty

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
