"""Querying Parquet files where they lie."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.files import path_literal
from fraudsql.reader.messages import reason
from fraudsql.reader.names import ROW_NUMBER, Column, clean_header, positions
from fraudsql.reader.staged import Staged, cleaned
from fraudsql.sql import identifier

INTEGERS = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER")
KINDS = {"BIGINT": "number", "DOUBLE": "number", "BOOLEAN": "boolean", "TIMESTAMP": "timestamp"}


@dataclass(frozen=True)
class ParquetFile:
    path: Path
    rows: int
    names: list[str]
    #: DuckDB's name and type for each column.
    fields: list[tuple[str, str]]


def describe(connection: DuckDBPyConnection, path: Path) -> ParquetFile:
    try:
        fields = connection.execute(f"describe from {_scan(path)}").fetchall()
        ((rows,),) = connection.execute(f"select count(*) from {_scan(path)}").fetchall()
        schema = connection.execute(
            f"select name, coalesce(num_children, 0) from parquet_schema({path_literal(path)})"
        ).fetchall()
    except duckdb.Error as error:
        raise InputError(
            f"{path} is a damaged or cut-off Parquet file ({reason(error)}). Fetch it again."
        ) from None
    names = clean_header(path, _top_level(schema[1:]))
    return ParquetFile(path, rows, names, [(name, type_) for name, type_, *_ in fields])


def stage_parquet(
    connection: DuckDBPyConnection, source: str, files: list[ParquetFile], columns: list[Column]
) -> Staged:
    fields = [
        {column: file.fields[at] for column, at in positions(file.names, columns).items()}
        for file in files
    ]
    types = {c: _common_type(c, {_family(found[c][1]) for found in fields}) for c in columns}
    selects = []
    rows_before = 0
    for file, found in zip(files, fields, strict=True):
        shadowed = any(name.lower() == "file_row_number" for name, _ in file.fields)
        row = "row_number() over ()" if shadowed else "file_row_number + 1"
        values = [f"{row} + {rows_before} as {ROW_NUMBER}"]
        values += [f"{_value(*found[c], types[c])} as {c.slot}" for c in columns]
        selects.append(f"select {', '.join(values)} from {_scan(file.path)} as stored")
        rows_before += file.rows
    return Staged(connection, source, f"({' union all '.join(selects)})", types)


def _scan(path: Path) -> str:
    return f"read_parquet({path_literal(path)}, hive_partitioning = false)"


def _top_level(schema: list[tuple[str, int]]) -> list[str]:
    """The names as the file has them. DuckDB's scan renames duplicates and nameless columns."""
    names = []
    nested = 0
    for name, children in schema:
        if nested:
            nested -= 1
        else:
            names.append(name)
        nested += children
    return names


def _family(stored: str) -> str:
    """Integers that may outgrow BIGINT go by way of text, which is typed on its values."""
    if stored.endswith("]"):
        return "VARCHAR"
    if stored in INTEGERS:
        return "BIGINT"
    if stored in ("FLOAT", "DOUBLE") or (stored.startswith("DECIMAL") and ",0)" not in stored):
        return "DOUBLE"
    if stored == "DATE" or stored.startswith("TIMESTAMP"):
        return "TIMESTAMP"
    return "BOOLEAN" if stored == "BOOLEAN" else "VARCHAR"


def _common_type(column: Column, families: set[str]) -> str:
    if column.kind == "number" and families <= {"BIGINT", "DOUBLE"}:
        return "DOUBLE"
    family, *others = families
    return family if not others and column.kind in ("any", KINDS.get(family)) else "VARCHAR"


def _value(name: str, stored: str, target: str) -> str:
    value = f"stored.{identifier(name)}"
    if stored in ("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS"):
        value = f"make_timestamp(epoch_us({value}::timestamptz))"
    value = f"cast({value} as {target})"
    return cleaned(value) if target == "VARCHAR" else value
