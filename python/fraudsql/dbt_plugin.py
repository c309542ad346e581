"""Lets `dbt build` read a user's file with the same reader as the command line."""

from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from fraudsql import database, reader
from fraudsql.errors import InputError
from fraudsql.sql import identifier, literal


class Plugin(BasePlugin):  # type: ignore[misc]
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Runs just before dbt connects, so a locked database gets a plain message."""
        try:
            database.check_usable(creds.path)
        except InputError as error:
            raise _stop(error) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._connection = conn

    def store(self, target_config: Any) -> None:
        """Loads the file into a catalog in memory, unless an earlier model has."""
        catalog, view = target_config.relation.database, target_config.relation.identifier
        with self._connection.cursor() as cursor:
            cursor.execute(f"attach if not exists ':memory:' as {identifier(catalog)}")
            cursor.execute(f"use {identifier(catalog)}")
            loaded = cursor.execute(
                f"select 1 from duckdb_views() where database_name = {literal(catalog)}"
                f" and view_name = {literal(view)}"
            ).fetchall()
            if not loaded:
                options = reader.ReadOptions(**target_config.config)
                try:
                    reader.load(cursor, target_config.location.path, view, options)
                except InputError as error:
                    raise _stop(error) from None


def _stop(error: InputError) -> Exception:
    stop: Exception = DbtRuntimeError(f"fraudsql: {error} [stopped]")
    return stop
