"""Builds the study in a scratch database, and holds the user's only to publish it."""

import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from fraudsql import database, store, writer
from fraudsql.errors import InputError, explained
from fraudsql.macros import Macros
from fraudsql.printing import tell
from fraudsql.project import Project
from fraudsql.sql import literal
from fraudsql.summary import summary

STEPS = {
    "stg_columns": "Reading",
    "features": "Making features",
    "detector_scores": "Scoring",
    "metrics": "Judging",
}


def train(
    path: Path, settings: Mapping[str, Any], *, backtest: bool, refit: bool
) -> tuple[str, pd.DataFrame]:
    """Adds a version to the database and replaces its study. Returns summary and leaderboard."""
    with tempfile.TemporaryDirectory(prefix="fraudsql-") as folder:
        study, refitted = (Path(folder, name, "fraudsql.duckdb") for name in ("study", "refit"))
        _start_scratch(study, path, settings)
        if refit:
            shutil.copytree(study.parent, refitted.parent)
        tell("Starting dbt")
        built = _build(study, settings, "--exclude", *["fraudsql.backtest"] * (not backtest))
        if refit:
            tell("Fitting again on all labelled rows")
            selection = (
                "--select",
                "+new_models",
                "new_history",
                "new_baselines",
                "new_steps",
                "--exclude",
            )
            _build(refitted, {**settings, "stage": "refit"}, *selection)

        is_new = not path.exists()
        with database.in_memory() as connection:
            macros = Macros(connection, settings)
            if refit:
                database.attach(connection, refitted, "refit")
            if not is_new:
                database.attach(connection, study, "study")
            store.use(
                connection, study if is_new else path, writable=True, patience=database.LONG_WAIT
            )
            with store.transaction(connection):
                store.prepare(macros)
                if not is_new:
                    _replace_study(macros, built)
                live = macros.active_version()["version"]
                macros.publish("refit.main" if refit else None)
                macros.create_live_views()
                for model in ("new_version", "finished_build"):
                    macros.store_table(macros.live(model), macros.model_select(model))
            board = "from leaderboard order by is_champion desc, average_precision desc, detector"
            said, leaderboard = summary(connection), connection.execute(board).df()
            (saved,) = macros.fetch("select version from new_version")
        if is_new:
            with writer.replacing(path, is_new=True) as temporary:
                shutil.move(study, temporary)
    if live:
        said += _against(path, live, saved["version"])
    return said, leaderboard


def _against(path: Path, live: int, new: int) -> str:
    """The new version beside the one that was scoring. It is saved, whatever happens here."""
    tell(f"Comparing with version {live}")
    try:
        with store.opened(path) as macros:
            found = macros.compare_versions(live, new)
            words = macros.comparison_text(found)
            if found["better"] == live != macros.active_version()["version"]:
                words += f" To go back to it, run `fraudsql promote {live}`."
    except (InputError, duckdb.Error) as error:
        words = f"Version {live} could not be compared with it: {explained(str(error))}"
    return f"\n\n{words}"


def _start_scratch(scratch: Path, path: Path, settings: Mapping[str, Any]) -> None:
    """Makes a database with what a study reads: feedback, policies, and inputs that are tables."""
    scratch.parent.mkdir()
    with database.in_memory() as connection:
        macros = Macros(connection, settings)
        macros.check_settings()
        store.use(connection, scratch, writable=True)
        store.prepare(macros)
        if not path.exists():
            return
        store.use(connection, path, writable=False)
        is_built = macros.is_store_open() or macros.is_format_1(store.relations(macros))
        if not is_built:
            macros.refuse_to_replace_users_tables(store.relations(macros))
        elif not macros.is_store_open():
            store.use(connection, path, writable=True)
            with store.transaction(connection):
                store.prepare(macros)

        database.attach(connection, scratch, "scratch", writable=True)
        copied = ["feedback", "withdrawals", "policies", "model_promotions"] if is_built else []
        for table in map(macros.stored, copied):
            macros.run(f"insert into scratch.{table} from {table}")
        for name in filter(None, map(settings.get, ["source", "labels"])):
            if parts := re.fullmatch(r"(?:(\w+)\.)?(\w+)", name):
                _copy_input(macros, parts[1] or "main", parts[2])


def _copy_input(macros: Macros, schema: str, table: str) -> None:
    """A name that is no table is left for the build, which says that it is no file either."""
    name = f"{macros.quote(schema)}.{macros.quote(table)}"
    if table.lower() in macros.relations_beside(name):
        if schema.lower() == "main" and table.lower() in macros.model_names():
            raise InputError(
                f"the build would replace {table}, which is its input. Rename that table."
            )
        macros.run(f"create schema if not exists scratch.{macros.quote(schema)}")
        macros.run(f"create table if not exists scratch.{name} as from {name}")


def _build(scratch: Path, settings: Mapping[str, Any], *selection: str) -> list[str]:
    """Runs dbt, with the tests that guard a saved model. Returns the models in their order."""
    # The selection ends in --exclude. The store and the views over it are the command line's job.
    left_out = ("fraudsql.live", "fraudsql.store", "resource_type:unit_test", "tag:report")
    with database.in_memory() as connection:
        macros = Macros(connection, settings)
        # A stand-in's model runs in every training, but fits nothing where there are enough labels.
        unsaid = set(filter(macros.is_stand_in, macros.chosen_detectors()))
    project = Project(scratch, settings, tell=tell, on_model=partial(_show_progress, unsaid))
    return [result.node.name for result in project.dbt("build", *selection, *left_out)]


def _show_progress(unsaid: set[str], number: int, total: int, model: str) -> None:
    detector = model.removesuffix("_parameters")
    if detector != model and detector not in unsaid:
        tell(f"[{number}/{total}] Fitting {detector}")
    elif model in STEPS:
        tell(f"[{number}/{total}] {STEPS[model]}")


def _replace_study(macros: Macros, built: Sequence[str]) -> None:
    """Drops the last study whole, so that no stale table stays, and copies the new one."""
    models = set(macros.model_names()) - set(macros.live_views())
    present = store.relations(macros)
    # Not every training builds a backtest, so a table of that name alone is the user's.
    if "backtest" in present and "backtest_periods" not in present:
        if "backtest" in built:
            raise InputError("--backtest would replace your table backtest. Rename it.")
        models.remove("backtest")
    for name, kind in present.items():
        if name in models:
            macros.run(f"drop {kind} main.{name}")
    for name in filter(models.__contains__, built):
        is_it = f"database_name = 'study' and view_name = {literal(name)}"
        views = macros.fetch(f"select sql from duckdb_views() where {is_it}")
        macros.run(views[0]["sql"] if views else f"create table {name} as from study.main.{name}")
