"""Reads saved models straight from the database, without dbt."""

import argparse
import json
from dataclasses import dataclass
from typing import TypedDict

import duckdb

from fraudsql import database
from fraudsql.errors import InputError
from fraudsql.reader import Kind
from fraudsql.sql import literal

FORMAT_VERSION = 1


class Logging(TypedDict):
    """The SQL that logs a model's decisions. macros/decisions/logging_sql.sql describes it."""

    columns: dict[str, Kind]
    rows: str
    problem: str
    insert: str


@dataclass(frozen=True)
class SavedModel:
    version: int
    detector: str
    id_column: str | None
    input_columns: dict[str, Kind]
    reads_history: bool
    sql: str
    reasons_sql: str
    logging: Logging

    def reading_from(self, relation: str, history: str = "history") -> str:
        """The model's SELECT, made to read a relation of new rows and the history it may need."""
        inputs = f"with\nfraudsql_input as (select * from {relation}),"
        if self.reads_history:
            inputs += f"\nfraudsql_history as (select * from {history}),"
        return inputs + self.sql.removeprefix("with")


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--detector", metavar="NAME", help="default: the champion")
    parser.add_argument(
        "--version", type=int, metavar="N", help="default: the promoted one, else the latest"
    )


def load(
    connection: duckdb.DuckDBPyConnection,
    detector: str | None,
    version: int | None,
    engine: str = "duckdb",
) -> SavedModel:
    database.require_table(connection, "saved_models")
    wanted = "(select version from active_version)" if version is None else version
    models = connection.execute(
        "select format_version, version, detector from saved_models"
        f" where version = {wanted} order by is_champion desc, detector"
    ).fetchall()
    if not models:
        named = "model" if version is None else f"version {version}"
        raise InputError(f"there is no saved {named}. `fraudsql models` lists what there is.")
    format_version, found, champion = models[0]
    if format_version > FORMAT_VERSION:
        raise InputError(f"version {found} was saved by a later fraudsql. Upgrade fraudsql.")
    names = [name for _, _, name in models]
    name = detector.lower() if detector else champion
    if name not in names:
        raise InputError(
            f"version {found} has no detector {name}. It has {', '.join(names)}."
            " `fraudsql models` lists the other versions, which --version chooses."
        )
    ((id_column, inputs, reads_history, sql, reasons, logging),) = connection.execute(
        f"select id_column, input_columns, reads_history, {engine}_sql, reasons_sql, logging"
        f" from saved_models where version = {found} and detector = {literal(name)}"
    ).fetchall()
    return SavedModel(
        found, name, id_column, json.loads(inputs), reads_history, sql, reasons, json.loads(logging)
    )
