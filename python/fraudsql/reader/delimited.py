"""Having DuckDB parse delimited text into a table, and explaining a line that it refuses.

Columns that begin with decimals are stored as doubles, which is fast and small. All others are
stored as text and typed later, on all their values.
"""

import re
from itertools import islice

import duckdb
from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.layout import MAX_LINE_LENGTH, QUOTED, TextTable, scan
from fraudsql.reader.messages import reason
from fraudsql.reader.names import ROW_NUMBER, Column
from fraudsql.reader.numbers import EXACT_IN_A_DOUBLE, FRACTION, plain
from fraudsql.reader.options import MARKS
from fraudsql.reader.staged import MISSING, SPACES, Staged, cleaned


def stage_text(
    connection: DuckDBPyConnection,
    source: str,
    table: str,
    files: list[TextTable],
    columns: list[Column],
    mark: str | None,
) -> Staged:
    def fill(doubles: list[Column]) -> Staged:
        types = dict.fromkeys(columns, "VARCHAR") | dict.fromkeys(doubles, "DOUBLE")
        # A table needs a column even when only row numbers are wanted.
        slots = ", ".join(f"{c.slot} {types[c]}" for c in columns) or "nothing boolean"
        connection.execute(f"create or replace table {table} ({slots})")
        for file in files:
            try:
                connection.execute(f"insert into {table} {_rows(file, types, mark)}")
            except duckdb.InvalidInputException as error:
                raise InputError(_explain(file, error)) from None
        relation = f"(select rowid + 1 as {ROW_NUMBER}, * from {table})"
        return Staged(connection, source, relation, types)

    doubles = [column for column in columns if mark and _has_decimals(files[0], column, mark)]
    try:
        staged = fill(doubles)
    except duckdb.ConversionException:
        return fill([])
    inexact = staged.aggregate(f"max(abs({c.slot})) >= {EXACT_IN_A_DOUBLE}" for c in doubles)
    exact = [c for c, lost in zip(doubles, inexact, strict=True) if c.kind != "any" or not lost]
    return staged if exact == doubles else fill(exact)


def _has_decimals(file: TextTable, column: Column, mark: str) -> bool:
    at = file.position(column)
    values = {row[at] for row in file.sample} - {""}
    if not all(map(re.compile(f"[+-]?{plain(mark)}").fullmatch, values)):
        return False
    has_fraction = any(re.fullmatch(FRACTION, value) for value in values)
    return column.kind == "number" or (column.kind == "any" and has_fraction)


def _rows(file: TextTable, types: dict[Column, str], mark: str | None) -> str:
    """The SELECT of the columns, in the rows that hold anything."""
    stored = {file.position(column): type_ for column, type_ in types.items()}
    fields = {f"f{at}": stored.get(at, "VARCHAR") for at in range(len(file.names))}
    values = [name if type_ == "DOUBLE" else _trimmed(name) for name, type_ in fields.items()]
    options = (
        f"skip = {file.skip}, nullstr = {[*MISSING, ' ']}, max_line_size = {MAX_LINE_LENGTH}, "
        f"decimal_separator = '{MARKS[mark or 'point']}', strict_mode = true"
    )
    return (
        f"select {', '.join(values[file.position(c)] for c in types) or 'null'} "
        f"from {scan(file.copy, file.separator, fields, options)} "
        f"where case {' '.join(f'when {value} is not null then true' for value in values)} end"
    )


def _trimmed(text: str) -> str:
    """Trimming is slow, and few values need it."""
    padded = " or ".join(f"prefix({text}, '{s}') or suffix({text}, '{s}')" for s in SPACES)
    return f"if({padded}, {cleaned(text)}, {text})"


def _explain(file: TextTable, error: Exception) -> str:
    found = re.search(r"Error on Line: (\d+)\s+Original Line: \n*(.{0,500})", str(error))
    if not found:
        return f"{file.path} cannot be read: {reason(error)}."
    # DuckDB counts rows, and a row may take several lines.
    with file.copy.open(encoding="utf-8") as lines:
        later = islice(enumerate(lines, 1), int(found[1]) - 1, None)
        number, line = next(
            (p for p in later if p[1].rstrip("\n")[:500] == found[2]), (found[1], "")
        )
        is_last = not any(map(str.strip, lines))
    problem = "has a quote that is not closed where its field ends. Correct the line"
    if "Maximum line size" in str(error):
        problem = f"is longer than the limit of {MAX_LINE_LENGTH:,} bytes. Put one row on each line"
    elif counted := re.search(r"Number of Columns: \d+ Found: (\d+)", str(error)):
        fields = max(int(counted[1]), QUOTED.sub("", line).count(file.separator) + 1)
        problem = f"has {fields} field{'s' * (fields != 1)} where the header has {len(file.names)}"
        if fields > len(file.names):
            problem += f". Put quotes around values that contain {file.separator!r}"
        else:
            problem += ": the file is cut off mid-row, or ends in a note" * is_last
            problem += ". Export the file again, or remove the line"
    return f"{file.path}, line {number} {problem}."
