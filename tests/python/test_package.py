"""fraudsql as a dbt package in another project, which has models of the same names."""

import shutil
import textwrap
from contextlib import chdir

import duckdb
import numpy as np
import pytest
import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

import tables
from fraudsql.paths import DIRECTORY

pytestmark = pytest.mark.slow  # Each test starts dbt on a project of its own.

PAYMENTS = tables.transactions()
FEEDBACK = (
    "transaction_id, is_fraud, id, time_seconds, amount, card, merchant, revision, recorded_at"
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Documented before its first build, and then built with a verdict on its first row."""
    folder = tmp_path_factory.mktemp("package") / "shop"
    shutil.copytree(DIRECTORY / "tests" / "consumer", folder)
    (folder / "packages.yml").write_text(f"packages: [{{local: '{DIRECTORY}'}}]")
    with duckdb.connect(folder / "shop.duckdb") as connection:
        connection.from_df(PAYMENTS).create("payments")
        connection.from_df(PAYMENTS.drop(columns="Class").iloc[:50, ::-1]).create("payments_today")
    assert dbt(folder, "deps") == dbt(folder, "docs", "generate") == dbt(folder, "build") == ""
    verdict = "'1', 1, '1', 0, 1, null, null, 1, now()"
    query(folder, f"insert into main_fraudsql_store.feedback ({FEEDBACK}) values ({verdict})")
    return folder


@pytest.fixture
def copy(shop, tmp_path):
    return shutil.copytree(shop, tmp_path / "shop", symlinks=True)


def dbt(folder, *arguments):
    """Runs dbt in the folder, and returns its errors."""
    with chdir(folder):
        outcome = dbtRunner().invoke(
            [*arguments, "--log-level", "none", "--log-level-file", "none"]
        )
    DuckDBConnectionManager.close_all_connections()
    if outcome.success:
        return ""
    failed = (
        [] if outcome.exception else [r for r in outcome.result if r.status in ("error", "fail")]
    )
    return str(outcome.exception or failed[0].message)


def stored(folder):
    """What no build may touch, as users query it."""
    views = ["saved_models", "feedback", "active_version"]
    return [query(folder, f"from main_fraudsql.{view} order by all").to_csv() for view in views]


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


def test_a_fit_honours_hooks_and_persist_docs(shop):
    described = query(shop, "from duckdb_tables() where table_name = 'total_z_parameters'")
    assert described["comment"].item().startswith("The mean and")
    assert query(shop, "from main_audit.fits")["features"].item() == 6


def test_a_project_wide_materialization_loses_nothing_and_is_told_what_to_add(copy):
    before, project = stored(copy), copy / "dbt_project.yml"
    settings = yaml.safe_load(project.read_text()) | {"models": {"+materialized": "table"}}
    project.write_text(yaml.safe_dump(settings))
    message = dbt(copy, "run", "--full-refresh")
    assert stored(copy) == before

    lines = textwrap.dedent(
        message.partition("dbt_project.yml:\n")[2].rpartition("view")[0] + "view"
    )
    settings["models"] |= yaml.safe_load(lines)["models"]
    project.write_text(yaml.safe_dump(settings))
    query(copy, "update payments set x4 = Class")
    assert "x4 gives the label away" in dbt(copy, "run", "--full-refresh")
    assert stored(copy) == before


def test_an_empty_build_passes_and_leaves_the_store_alone(copy):
    before = stored(copy)
    assert dbt(copy, "build", "--empty", "--exclude", "resource_type:unit_test") == ""
    assert query(copy, "from main_fraudsql.transactions").empty
    assert stored(copy) == before


def test_a_deferred_model_reads_the_fits_and_saved_models_of_production(copy):
    state = shutil.copytree(copy / "target", copy / "production")
    profiles = copy / "profiles.yml"
    profiles.write_text(profiles.read_text() + "      schema: dev\n")
    selection = [
        "--select",
        "fraudsql.scoring.detector_scores",
        "shop.scores",
        "--defer",
        "--state",
        str(state),
    ]
    assert dbt(copy, "run", *selection) == ""
    for scores in ["from {}_fraudsql.detector_scores order by all", "from {}.scores order by x1"]:
        assert query(copy, scores.format("dev")).equals(query(copy, scores.format("main")))


@pytest.mark.parametrize("source", ["source('bank', 'payments')", "ref('cleaned', v=1)"])
def test_other_sources_serve_too_and_ids_do_not_depend_on_order(copy, source):
    """`cleaned` is ephemeral, and its latest version has no rows."""
    ids = "select transaction_id, x1 from main_fraudsql.transactions order by 1"
    before = query(copy, ids)
    query(copy, "create or replace table payments as from payments order by x2")
    query(copy, "delete from main_fraudsql.transactions")
    selection = ["--select", "+fraudsql.staging.transactions"]
    assert dbt(copy, "run", *selection, "--vars", yaml.safe_dump({"fraudsql_source": source})) == ""
    assert query(copy, ids).equals(before)
