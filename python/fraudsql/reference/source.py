"""Holds the stored rows to the file that they came from, so that the check starts at the input."""

import json
from datetime import UTC

import pandas as pd

from fraudsql import reader
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.reference.check import Difference, largest_gap


def difference(database: Macros) -> Difference:
    """Of the amounts and the numbers. None is found where the file has gone or changed since."""
    (study,) = database.fetch("""
        select settings, (select max(saved_at) from saved_models where fingerprint = d.fingerprint)
        as saved_at from dataset as d""")
    settings = json.loads(study["settings"])
    try:
        files = reader.matching_files(settings["source"]) if settings["source"] else []
    except InputError:
        return Difference("input", None, "no such file")
    if any(
        file.stat().st_mtime > study["saved_at"].replace(tzinfo=UTC).timestamp() for file in files
    ):
        return Difference("input", None, "changed since training")

    macros = Macros(database.connection, settings)
    columns = macros.input_columns()
    key = macros.by_role(columns).get("id", {"name": reader.ROW_NUMBER})
    given = macros.connection.sql(f"from {macros.source_relation()}").df()
    stored = macros.connection.sql("from transactions").df()
    names = {
        column["name"]: column["staged_name"] or "amount"
        for column in columns
        if column["type"] in ("integer", "number")
        and (column["use"] == "number" or column["role"] == "amount")
        and not any(column.get(derived) for derived in ("until", "time_unit", "parts"))
    }
    if key.get("parts"):
        return Difference("input", None, "its id is in several columns")
    expected, found = _in_order(given, key["name"]), _in_order(stored, "transaction_id")
    gap = largest_gap(
        found[list(names.values())].astype(float), expected[list(names)].astype(float)
    )
    return Difference("input", gap)


def _in_order(rows: pd.DataFrame, key: str) -> pd.DataFrame:
    return rows.sort_values(key, ignore_index=True)
