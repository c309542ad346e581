"""One suite for both engines: `pytest --engine=spark` runs every test not marked duckdb_only."""

import gc
import itertools
import os
from pathlib import Path

import pandas as pd
import pytest

import live
import parsing
import tables
from engines import DuckDB, Spark

SMALL = {
    "gaussian_tails": {"most_tails": 3},
    "mahalanobis": {"pool": 500},
    "isolation_forest": {"trees": 6, "depth": 4},
    "logistic_smote": {"penalty": [1, 10]},
    "forest": {"trees": 4, "fold_trees": 2, "depth": 3, "pilot_trees": 0},
    "boosting": {"rounds": 2, "trees_per_round": 2, "depth": 2},
    "neural": {"units": 4, "steps": 40, "batch": 64, "learning_rate": 0.05},
    "blend": {"most_steps": 1},
}


def pytest_addoption(parser):
    parser.addoption("--engine", choices=["duckdb", "spark"], default="duckdb")


def pytest_configure(config):
    os.environ["FRAUDSQL_WAIT_SECONDS"] = "0.2"
    os.environ["XDG_CACHE_HOME"] = str(config.rootpath / "target" / "cache")
    gc.set_threshold(200_000)  # As the command line does, since dbt makes so many objects.
    config.addinivalue_line(
        "markers", "duckdb_only: needs a file, the shell or too many statements"
    )
    config.addinivalue_line("markers", "spark_only: needs Spark")
    config.addinivalue_line("markers", "postgres: starts a server, so `make test-postgres` runs it")
    config.addinivalue_line("markers", "slow: takes minutes, so `make test-slow` runs it")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    on_spark = config.getoption("engine") == "spark"

    def applies(item):
        if not on_spark:
            return not item.get_closest_marker("spark_only")
        return "engine" in item.fixturenames and not item.get_closest_marker("duckdb_only")

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = [item for item in items if applies(item)]
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    """Tests that share a build run in one process."""
    if "all_detectors" in item.fixturenames:
        return "all_detectors"
    if "steady" in item.fixturenames:
        return "steady"
    return "linear" if hasattr(item.module, "shared_build") else item.module.__name__


@pytest.fixture(scope="session", autouse=True)
def shared_parse():
    with parsing.shared():
        yield


@pytest.fixture(scope="session")
def engine(request, tmp_path_factory):
    kind = Spark if request.config.getoption("engine") == "spark" else DuckDB
    return kind(tmp_path_factory.mktemp("engine"))


@pytest.fixture(scope="session")
def build(engine):
    """Runs the models on a frame (a row's id is its number from 1), a file, or the bundled set.

    `build(frame, select="+metrics", detectors=["logistic"], seed=3)` returns a `Built`.
    Bad input raises InputError. Only `gaussian` is fitted unless `detectors` says otherwise.
    On DuckDB, `direct` runs the models unless `by_dbt` is set.
    """
    numbers = itertools.count(1)

    def run(data=None, select=None, **settings):
        built = engine.new_database(f"build_{next(numbers)}")
        if isinstance(data, pd.DataFrame):
            data = built.add_source(data)
        source = {} if data is None else {"source": str(data)}
        built.run(select, **{"detectors": ["gaussian"], **source, **settings})
        return built

    return run


@pytest.fixture(scope="session")
def all_detectors(engine, build):
    """Every model and detector, each made small, on a table with every kind of feature.

    On Spark this is the build that goes through the thrift server.
    """
    rows = tables.with_categories(tables.transactions(rows=3000, frauds=150))
    with engine.as_a_server() as sizes:
        built = build(
            rows, by_dbt=True, detectors="all", options=SMALL, folds=2, bootstrap_rounds=20
        )
    built.rows, built.most_rows_collected = rows, max(sizes, default=None)
    return built


@pytest.fixture(scope="session")
def steady(build):
    """Steady traffic: a version, three logged weeks and a chargeback for each fraud. Copy it."""
    built = build(
        live.OLD, "+live_drift +live_metrics +live_rules +history +review_queue", **live.SETTINGS
    )
    built.give("decisions_on_new_rows", new_rows=live.unlabelled(live.LIVE))
    built.give("feedback", feedback=live.LIVE.query("is_fraud == 1")[["id"]])
    return built


@pytest.fixture(scope="session")
def manifest():
    return parsing.parsed()


@pytest.fixture(scope="session")
def shared_file():
    """A file of the outside test data. Where FRAUDSQL_TEST_DATA is set, it must be there."""

    def find(name):
        if "FRAUDSQL_TEST_DATA" not in os.environ:
            pytest.skip("FRAUDSQL_TEST_DATA is not set")
        path = Path(os.environ["FRAUDSQL_TEST_DATA"], name).resolve()
        assert path.exists(), f"{path} is missing"
        return path

    return find
