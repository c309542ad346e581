"""Makes a user's file a view, once, for dbt and for the command line."""

from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from fraudsql import reader, settings
from fraudsql.sql import literal

CATALOG = "fraudsql_files"


def load(connection: DuckDBPyConnection, path: str, view: str, given: Mapping[str, Any]) -> str:
    """The view's name, in a catalog in memory. `given` has the settings for reading."""
    with connection.cursor() as cursor:
        cursor.execute(f"attach if not exists ':memory:' as {CATALOG}; use {CATALOG}")
        is_there = f"database_name = '{CATALOG}' and view_name = {literal(view)}"
        if not cursor.execute(f"from duckdb_views() where {is_there}").fetchall():
            reader.load(cursor, path, view, settings.read_options(given))
    return f"{CATALOG}.main.{view}"
