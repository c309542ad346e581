"""Makes a user's file a view, once, for dbt and for the command line."""

from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from fraudsql import reader, settings
from fraudsql.sql import literal

CATALOG = "fraudsql_files"


def load(connection: DuckDBPyConnection, path: str, view: str, given: Mapping[str, Any]) -> str:
    """The view's name, in a catalog in memory. `given` has the settings for reading, and
    `trained_columns` if the file is for a saved model.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"attach if not exists ':memory:' as {CATALOG}; use {CATALOG}")
        is_there = f"database_name = '{CATALOG}' and view_name = {literal(view)}"
        if not cursor.execute(f"from duckdb_views() where {is_there}").fetchall():
            loaded = reader.load(
                cursor, path, view, settings.read_options(given, given.get("trained_columns", ()))
            )
            # The model stg_columns copies this, so that a saved model remembers it.
            cursor.execute(
                f"create or replace table {view}__reading as"
                " select ?::text as date_order, ?::text as decimal_mark",
                [loaded.date_order, loaded.decimal],
            )
    return f"{CATALOG}.main.{view}"
