"""Commands that overlap or are killed lose nothing and double nothing."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pandas as pd
import pytest

import fraudsql
from fraudsql import writer
from live import days_of, unlabelled
from team import Team

pytestmark = [pytest.mark.slow, pytest.mark.duckdb_only]

# Runs a command, which is killed just before or just after its commit.
KILLED = """
import os, signal, sys, duckdb
from fraudsql.cli import main
commit = duckdb.DuckDBPyConnection.commit
def die(connection):
    if sys.argv[1] == "after":
        commit(connection)
    os.kill(os.getpid(), signal.SIGKILL)
duckdb.DuckDBPyConnection.commit = die
main(sys.argv[2:])
"""
COUNTS = """select
    (select count(*) from main_store.decisions), (select count(*) from main_store.feedback),
    (select count(*) from main_store.policies)"""


@pytest.fixture
def team(steady, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAUDSQL_WAIT_SECONDS", "4")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    team = Team(tmp_path)
    shutil.copy(steady.path, team.database)
    team.run("models")  # Makes the views that the build left out, which is a commit too.
    for day in range(91, 94):
        team.file(unlabelled(days_of(day, day)), f"{day}.csv")
    team.file(days_of(90, 90).query("is_fraud == 0")[["id", "is_fraud"]], "verdicts.csv")
    return team


def start(line):
    command = [sys.executable, "-m", "fraudsql", *line.split()]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def counts(team):
    return team.query(COUNTS).iloc[0].to_numpy()


def test_commands_that_start_together_each_count_once(team):
    before = counts(team)
    lines = [f"score {day}.csv --out {n}.parquet" for n, day in enumerate([91, 91, 92, 93])]
    lines += ["feedback verdicts.csv"] * 2 + ["threshold 30 --version 1", "threshold 31", "monitor"]
    for process in [start(line) for line in lines]:
        assert process.communicate() and process.returncode == 0, process.args
    metrics = team.query("select count(distinct id) as ids, count(*) as total from decisions")
    # The second scoring of day 91 is logged too only if a new version came between the two.
    again = 100 * (team.query("from decisions where id = '10100'").shape[0] - 1)
    assert metrics.iloc[0].tolist() == [before[0] + 300, before[0] + 300 + again]
    assert team.query("from decisions").groupby(["id", "version"]).size().max() == 1
    assert team.query("from history").groupby("transaction_id").size().max() == 1
    assert (counts(team) - before)[1:].tolist() == [len(pd.read_csv("verdicts.csv")), 2]
    assert team.query("from saved_models order by version")["version"].tolist() == [1, 2, 3]


def test_threads_take_turns(team):
    before = counts(team)
    with ThreadPoolExecutor() as pool:
        list(pool.map(fraudsql.score, ["91.csv", "91.csv", "92.csv"]))
    assert counts(team)[0] == before[0] + 200


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("line", ["score 91.csv --out out.csv", "feedback verdicts.csv"])
def test_a_killed_command_stores_all_or_nothing_and_can_be_run_again(team, line, moment):
    before = counts(team)
    killed = subprocess.run([sys.executable, "-c", KILLED, moment, *line.split()])
    assert killed.returncode == -signal.SIGKILL
    assert not os.path.exists("out.csv")
    team.run("monitor")
    stored = counts(team) - before
    team.run(*line.split())
    added = counts(team) - before
    assert added.sum() == (100 if "score" in line else len(pd.read_csv("verdicts.csv")))
    assert stored.tolist() == (added * (moment == "after")).tolist()
    assert os.path.exists("out.csv") == ("score" in line)


def test_a_command_that_waits_says_what_for(team):
    """A script of the command's name holds the database for as long as the test needs."""
    shim = team.folder / "fraudsql"
    shim.write_text("import duckdb; c = duckdb.connect('fraudsql.duckdb'); print(flush=1); input()")
    command = [sys.executable, shim, "forget", "--card", "4111111111111111"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with start("models") as waiting:
            assert waiting.stderr.readline() == (
                f"Waiting up to 120 seconds for process {holder.pid} (fraudsql forget)"
                " to close fraudsql.duckdb\n"
            )
            holder.communicate(b"\n")
    assert waiting.returncode == 0


def test_a_notebooks_own_connection_is_named(team, monkeypatch):
    monkeypatch.setenv("FRAUDSQL_WAIT_SECONDS", "0")
    with duckdb.connect(team.database), pytest.raises(fraudsql.InputError, match="this process"):
        fraudsql.models()


def test_of_two_first_trainings_the_later_replaces_nothing(tmp_path):
    with (
        pytest.raises(fraudsql.InputError, match="another run made"),
        writer.replacing(path := tmp_path / "new.duckdb", is_new=True) as temporary,
    ):
        temporary.write_text("later")
        path.write_text("first")
    assert path.read_text() == "first"
