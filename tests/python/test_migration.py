"""A database that the first release wrote opens whole."""

import lzma
import shutil
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pytest

from fraudsql.cli import main
from fraudsql.project import Project

KEPT = {
    "decisions": "transaction_id, version, detector, score, decision, decided_at, batch, card",
    "feedback": "transaction_id, is_fraud, revision, recorded_at",
    "history": "transaction_id, time_seconds, amount, card, merchant, is_fraud",
    "model_promotions": "promotion, version, promoted_at",
    "active_version": "version, is_pinned",
    "saved_models": "version, detector, is_champion, threshold, settings, parameters, metrics",
}


@pytest.fixture(scope="module")
def released(shared_file, tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "fraudsql.duckdb"
    path.write_bytes(lzma.decompress(shared_file("released/format_1.duckdb.xz").read_bytes()))
    return path


@pytest.fixture
def database(released, tmp_path):
    return shutil.copy(released, tmp_path / "fraudsql.duckdb")


@pytest.fixture(scope="module")
def next_day(shared_file):
    return str(shared_file("released/format_1_next_day.csv"))


@pytest.fixture(scope="module")
def listed(shared_file):
    return pd.read_csv(shared_file("released/format_1_scores.csv")).groupby(["version", "detector"])


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.execute(sql).df()


def assert_whole(database, released):
    # A transaction with a verdict now leaves the queue, and others of its day move up.
    judged = query(
        released, "select day from review_queue semi join feedback using (transaction_id)"
    )
    queue = "select day, place, transaction_id, score, decision from review_queue order by all"
    queues = [query(path, queue) for path in (database, released)]
    now, then = (rows[~rows["day"].isin(judged["day"])].reset_index(drop=True) for rows in queues)
    assert len(then) > 500
    pd.testing.assert_frame_equal(now, then)
    for table, columns in KEPT.items():
        sql = f"select {columns} from {table} order by all"
        pd.testing.assert_frame_equal(query(database, sql), query(released, sql), obj=table)


def assert_listed(found, expected):
    np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-9)
    assert found["decision"].tolist() == expected["decision"].tolist()


def assert_every_model_scores_as_listed(database, next_day, listed):
    out = database.with_name("scores.parquet")
    assert len(listed) == 15
    for (version, detector), expected in listed:
        model = ["--version", str(version), "--detector", detector, "--db", str(database)]
        assert main(["score", next_day, "--out", str(out), "--no-log", *model]) == 0
        assert_listed(pd.read_parquet(out), expected)


@pytest.mark.slow
def test_by_the_command_line_before_and_after_a_new_training(database, released, next_day, listed):
    assert_every_model_scores_as_listed(database, next_day, listed)
    assert_whole(database, released)
    assert main(["report", "--db", str(database), "--out", str(database.with_name("r.html"))]) == 0
    shell = query(database, f"from fraudsql_score('{next_day}') order by id")
    assert_listed(shell, listed.get_group((2, "logistic_smote")))

    chargebacks = database.with_name("chargebacks.csv")
    query(database, "select min(transaction_id) as id from transactions").to_csv(
        chargebacks, index=False
    )
    copy = shutil.copy(database, database.with_name("copy.duckdb"))
    assert main(["feedback", str(chargebacks), "--db", str(copy)]) == 0

    shorter = database.with_name("shorter.csv")
    rows = "transaction_id as id, occurred_at as time, card, merchant, amount, risk, is_fraud"
    query(database, f"select {rows} from transactions order by 2 limit 4000").to_csv(shorter)
    assert main(["train", str(shorter), "--detector", "gaussian", "--db", str(database)]) == 0
    assert query(database, "select max(version) as n from saved_models")["n"].item() == 4
    assert_every_model_scores_as_listed(database, next_day, listed)


@pytest.mark.parametrize(
    "command",
    [("run", "--select", "feedback"), ("run-operation", "promote", "--args", "{version: 2}")],
)
def test_by_dbt(database, released, command):
    Project(database, {"detectors": ["gaussian"]}).dbt(*command)
    assert query(database, "from store_format")["format_version"].item() == 2
    if "promote" in command:
        with duckdb.connect(database) as connection:
            connection.execute("delete from main_store.model_promotions where promotion = 2")
    assert_whole(database, released)


def test_dbt_scores_new_rows_as_listed(database, next_day, listed):
    settings = {"detectors": ["gaussian"], "new_rows": next_day}
    Project(database, settings).dbt("run", "--select", "decisions_on_new_rows")
    expected = listed.get_group((2, "logistic_smote"))
    logged = query(database, "from decisions").set_index("transaction_id")
    assert len(logged) == 188 + len(expected)
    assert_listed(logged.loc[expected["transaction_id"]], expected)


KILLED = """
import os, sys
from fraudsql.cli import main
from fraudsql.macros import Macros
run = Macros.run
def run_or_die(macros, statement):
    run(macros, statement)
    if statement.startswith(sys.argv[2]):
        os._exit(9)
Macros.run = run_or_die
main(["models", "--db", sys.argv[1]])
"""


def test_a_killed_migration_leaves_the_file_as_it_was(database, released):
    for statement in ["insert into main_store.saved_models", "drop table if exists"]:
        assert subprocess.run([sys.executable, "-c", KILLED, database, statement]).returncode == 9
        assert query(database, "from saved_models")["format_version"].max() == 1
    assert main(["models", "--db", str(database)]) == 0
    assert_whole(database, released)
