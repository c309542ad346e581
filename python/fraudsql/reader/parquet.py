"""Querying Parquet files where they lie."""

import re
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.conversion import TYPES
from fraudsql.reader.files import partitions, path_literal
from fraudsql.reader.messages import reason
from fraudsql.reader.names import ROW_NUMBER, Column, Table, check_width, clean_header, key
from fraudsql.reader.staged import Staged, cleaned
from fraudsql.sql import identifier, literal

#: The stored types that need no reading. Others, such as integers that may outgrow BIGINT, go by
#: way of text, which is typed on its values.
FAMILIES = {
    "BIGINT": "U?(TINYINT|SMALLINT|INTEGER)|BIGINT",
    "DOUBLE": r"FLOAT|DOUBLE|DECIMAL\(\d+,[1-9]\d*\)",
    "TIMESTAMP": r"DATE|TIMESTAMP[\w ]*",
    "BOOLEAN": "BOOLEAN",
    "VARCHAR": "(?s).*",
}


@dataclass(frozen=True)
class ParquetTable(Table):
    scan: str
    rows: int
    #: The SQL and the stored type of each column.
    fields: list[tuple[str, str]]


def describe(connection: DuckDBPyConnection, path: Path) -> ParquetTable:
    scan = f"read_parquet({path_literal(path)}, hive_partitioning = false) as stored"
    try:
        stored = connection.sql(f"from {scan}")
        check_width(path, len(stored.columns))
        fields = [(f"stored.{identifier(n)}", str(t)) for n, t, *_ in stored.description]
        # Of a typed value, which has no spelling, it matters only that it is there.
        cells = [cleaned(f) if t == "VARCHAR" else f"if({f} is null, '', '?')" for f, t in fields]
        texts, rows = connection.sql(f"select [{', '.join(cells)}] from {scan}"), len(stored)
        ends = texts.limit(300).fetchall() + texts.limit(1, max(rows - 1, 0)).fetchall()
        schema = f"select name, num_children from parquet_schema({path_literal(path)}) offset 1"
        tree = connection.execute(schema).fetchall()
    except duckdb.Error as error:
        raise InputError(
            f"{path} is a damaged or cut-off Parquet file ({reason(error)}). Fetch it again."
        ) from None
    # DuckDB's scan renames duplicates and nameless columns, so names come from the schema's tree.
    names, nested = [], 0
    for name, children in tree:
        names += [] if nested else [name]
        nested += (children or 0) - bool(nested)
    *sample, last = [[cell or "" for cell in row] for (row,) in ends] or [[]]
    for name, value in partitions(path).items():
        if key(name) not in map(key, names):
            names.append(name)
            fields.append((literal(value), "VARCHAR"))
            for row in *sample, last:
                row.append(value)
    return ParquetTable(path, clean_header(path, names), sample, last, scan, rows, fields)


def stage_parquet(
    connection: DuckDBPyConnection, source: str, files: list[ParquetTable], columns: list[Column]
) -> Staged:
    types = {c: _type(c, {file.fields[file.position(c)][1] for file in files}) for c in columns}
    selects, rows_before = [], 0
    for file in files:
        row = "row_number() over ()" if "file_row_number" in file.names else "file_row_number + 1"
        values = [f"{row} + {rows_before} as {ROW_NUMBER}"]
        for column, type_ in types.items():
            value, stored = file.fields[file.position(column)]
            if stored in ("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS"):
                value = f"make_timestamp(epoch_us({value}::timestamptz))"
            value = f"cast({value} as {type_})"
            values.append(f"{cleaned(value) if type_ == 'VARCHAR' else value} as {column.slot}")
        selects.append(f"select {', '.join(values)} from {file.scan}")
        rows_before += file.rows
    return Staged(connection, source, f"({' union all '.join(selects)})", types)


def _type(column: Column, stored: set[str]) -> str:
    found = {next(f for f in FAMILIES if re.fullmatch(FAMILIES[f], type_)) for type_ in stored}
    if column.kind == "number" and found <= {"BIGINT", "DOUBLE"}:
        return "DOUBLE"
    family = found.pop()
    fits = column.kind == "any" or TYPES.get(column.kind) == family
    return family if fits and not found else "VARCHAR"
