"""fraudsql as a dbt package in another project, which has models of the same names."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pytest

import tables
from fraudsql.paths import DIRECTORY

PAYMENTS = tables.transactions()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package") / "shop"
    shutil.copytree(DIRECTORY / "tests" / "consumer", folder)
    (folder / "packages.yml").write_text(f"packages: [{{local: '{DIRECTORY}'}}]")
    with duckdb.connect(folder / "shop.duckdb") as connection:
        connection.from_df(PAYMENTS).create("payments")
        connection.from_df(PAYMENTS.drop(columns="Class").iloc[:50, ::-1]).create("payments_today")
    dbt(folder, "deps")
    dbt(folder, "build")
    return folder


def dbt(folder, *arguments):
    program = Path(sys.executable).with_name("dbt")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def query(shop, sql):
    with duckdb.connect(shop / "shop.duckdb") as connection:
        return connection.execute(sql).df()


def test_it_keeps_to_its_own_schema(shop):
    own = query(
        shop, "select table_name from information_schema.tables where table_schema = 'main'"
    )
    assert set(own["table_name"]) == {
        "payments",
        "payments_today",
        "transactions",
        "scores",
        "total_z_parameters",
    }
    assert list(query(shop, "from main.transactions")) == list(PAYMENTS)
    board = query(shop, "from main_fraudsql.leaderboard")
    assert set(board["detector"]) == {"gaussian", "total_z"}


def test_the_public_macro_scores_with_the_users_own_algorithm(shop):
    features = ["x1", "x2", "x3", "x4", "Hour", "log_amount"]
    rows = query(shop, "from main_fraudsql.transactions order by x1")
    training = rows.loc[rows["split"] == "train", features]
    expected = ((rows[features] - training.mean()).abs() / training.std(ddof=0)).sum(axis=1)
    scores = query(shop, "from main.scores order by x1")
    np.testing.assert_allclose(scores["score"], expected[rows["x1"].isin(scores["x1"])])
    assert len(scores) == 50


def test_a_source_serves_too_and_ids_do_not_depend_on_order(shop):
    ids = "select transaction_id, x1 from main_fraudsql.transactions order by 1"
    before = query(shop, ids)
    query(shop, "create or replace table payments as from payments order by x2")
    source = "{fraudsql_source: \"source('bank', 'payments')\"}"
    dbt(shop, "run", "--select", "+fraudsql.staging.transactions", "--vars", source)
    assert query(shop, ids).equals(before)
