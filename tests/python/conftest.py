"""One suite for both engines: `pytest --engine=spark` runs every test not marked duckdb_only."""

import gc
import itertools
import os
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest

import fraudsql.project
import tables
from engines import DuckDB, Spark
from fraudsql.project import Project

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
    gc.set_threshold(200_000)  # As the command line does, since dbt makes so many objects.
    config.addinivalue_line(
        "markers", "duckdb_only: needs a file, the shell or too many statements"
    )
    config.addinivalue_line("markers", "spark_only: needs Spark")


def pytest_collection_modifyitems(config, items):
    on_spark = config.getoption("engine") == "spark"

    def applies(item):
        if not on_spark:
            return not item.get_closest_marker("spark_only")
        return "engine" in item.fixturenames and not item.get_closest_marker("duckdb_only")

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = [item for item in items if applies(item)]


@pytest.fixture(scope="session", autouse=True)
def shared_parse():
    """Parsing takes seconds, and only a few settings change its result, so builds share it."""
    manifests, invoke = {}, Project.dbt

    def dbt(project, *arguments):
        if arguments[0] == "parse":
            return invoke(project, *arguments)
        parsed = [project.settings.get(name) for name in ("detectors", "extra_detectors")]
        parsed.append(project.settings.get("options", {}).get("blend"))
        key = repr(
            [
                fraudsql.project.DIRECTORY,
                project.database.name,
                project.schema,
                project.target,
                parsed,
            ]
        )
        if key not in manifests:
            manifests[key] = invoke(project, "parse")
        try:
            return invoke(project, *arguments, manifest=manifests[key])
        finally:
            forget_run(manifests[key])

    with patch.object(Project, "dbt", dbt):
        yield


def forget_run(manifest):
    """dbt leaves an inline query in the manifest, and would reuse an ephemeral model's SQL."""
    for name, node in list(manifest.nodes.items()):
        if node.resource_type == "sql_operation":
            del manifest.nodes[name]
            manifest._ref_lookup = None
        elif node.resource_type == "model":
            node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []


@pytest.fixture(scope="session")
def engine(request, tmp_path_factory):
    kind = Spark if request.config.getoption("engine") == "spark" else DuckDB
    return kind(tmp_path_factory.mktemp("engine"))


@pytest.fixture(scope="session")
def build(engine):
    """Runs the models on a frame (a row's id is its number from 1), a file, or the bundled set.

    `build(frame, select="+metrics", detectors=["logistic"], seed=3)` returns a `Built`.
    Bad input raises InputError. Only `gaussian` is fitted unless `detectors` says otherwise.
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
    """Every model and detector, each made small, on a table with every kind of feature."""
    rows = tables.with_categories(tables.transactions(rows=3000, frauds=150))
    with engine.watching_collects() as sizes:
        built = build(rows, detectors=[], options=SMALL, folds=2, bootstrap_rounds=20)
    built.rows, built.most_rows_collected = rows, max(sizes, default=None)
    return built


@pytest.fixture(scope="session")
def manifest(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("parsed") / "fraudsql.duckdb").dbt("parse")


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
