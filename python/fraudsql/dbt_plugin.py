"""Lets `dbt build` read a user's file with the same reader as the command line."""

from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from fraudsql import database, files
from fraudsql.errors import InputError


class Plugin(BasePlugin):  # type: ignore[misc]
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Runs just before dbt connects, so a locked database gets a plain message."""
        try:
            database.check_usable(Path(creds.path))
        except InputError as error:
            raise _stop(error) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._connection = conn

    def store(self, target_config: Any) -> None:
        path, view = target_config.location.path, target_config.relation.identifier
        try:
            files.load(self._connection, path, view, target_config.config)
        except InputError as error:
            raise _stop(error) from None


def _stop(error: InputError) -> Exception:
    stop: Exception = DbtRuntimeError(f"fraudsql: {error} [stopped]")
    return stop
