"""Parsing delimited text into a table, in parallel.

Columns that begin with decimals are parsed straight to doubles, which is fast and small. All
others are staged as text and typed later, on all their values. Only a file in which such a
decimal column turns out to hold something else is parsed again.
"""

import re
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader import numbers
from fraudsql.reader.files import path_literal
from fraudsql.reader.layout import Layout
from fraudsql.reader.lines import MAX_LINE_LENGTH
from fraudsql.reader.messages import reason
from fraudsql.reader.names import ROW_NUMBER, Column, positions
from fraudsql.reader.options import DecimalMark, ReadOptions
from fraudsql.reader.rewrite import check_rows, tidy_copy
from fraudsql.reader.staged import MISSING, SPACES, Staged, cleaned
from fraudsql.sql import literal

UNREADABLE = (duckdb.InvalidInputException, duckdb.IOException)


def stage_text(
    connection: DuckDBPyConnection,
    source: str,
    table: str,
    layouts: list[Layout],
    columns: list[Column],
    options: ReadOptions,
    scratch: Path,
) -> Staged:
    samples = _sample_columns(layouts[0])
    fits = [numbers.marks_that_fit(values) for values in samples]
    proved = frozenset(mark for marks in fits if len(marks) == 1 for mark in marks)
    mark: DecimalMark = options.decimal or ("comma" if proved == {"comma"} else "point")
    mark_is_known = options.decimal is not None or len(proved) == 1
    plain = re.compile(numbers.PLAIN[mark]).fullmatch
    doubles = {
        column
        for column, at in positions(layouts[0].names, columns).items()
        if all(map(plain, samples[at]))
        and (
            (column.kind == "number" and mark_is_known)
            or (column.kind in ("number", "any") and fits[at] == {mark})
        )
    }

    parser = _Parser(connection, table, layouts, columns, mark, scratch)
    try:
        parser.fill(doubles)
        mistyped = _may_have_lost_digits(connection, table, doubles)
    except duckdb.ConversionException:
        mistyped = doubles
    if mistyped:
        doubles = doubles - mistyped
        parser.fill(doubles)

    return Staged(
        connection,
        source,
        f"(select rowid + 1 as {ROW_NUMBER}, * from {table})",
        {column: "DOUBLE" if column in doubles else "VARCHAR" for column in columns},
        proved,
        point_is_usual=all(layout.separator == "," for layout in layouts),
    )


def _sample_columns(layout: Layout) -> list[set[str]]:
    return [
        {row[at].strip(SPACES) for row in layout.sample}.difference(MISSING)
        for at in range(len(layout.names))
    ]


def _may_have_lost_digits(
    connection: DuckDBPyConnection, table: str, doubles: set[Column]
) -> set[Column]:
    guessed = [column for column in doubles if column.kind == "any"]
    if not guessed:
        return set()
    checks = ", ".join(f"bool_or(abs({c.slot}) >= {numbers.EXACT_IN_A_DOUBLE})" for c in guessed)
    (found,) = connection.execute(f"select {checks} from {table}").fetchall()
    return {column for column, huge in zip(guessed, found, strict=True) if huge}


class _Parser:
    def __init__(
        self,
        connection: DuckDBPyConnection,
        table: str,
        layouts: list[Layout],
        columns: list[Column],
        mark: DecimalMark,
        scratch: Path,
    ) -> None:
        self.connection = connection
        self.table = table
        self.layouts = list(layouts)
        self.columns = columns
        self.mark = mark
        self.scratch = scratch

    def fill(self, doubles: set[Column]) -> None:
        slots = [f"{c.slot} {'double' if c in doubles else 'varchar'}" for c in self.columns]
        # A table needs a column even when only row numbers are wanted.
        definition = ", ".join(slots) or "nothing boolean"
        self.connection.execute(f"create or replace table {self.table} ({definition})")
        for index, layout in enumerate(self.layouts):
            if layout.direct:
                try:
                    self._insert(layout, doubles)
                    continue
                except UNREADABLE:
                    check_rows(layout)
            self.layouts[index] = tidy_copy(layout, self.scratch / f"tidy_{index}.csv")
            try:
                self._insert(self.layouts[index], doubles)
            except UNREADABLE as error:
                raise InputError(f"{layout.file.name} cannot be read: {reason(error)}.") from None

    def _insert(self, layout: Layout, doubles: set[Column]) -> None:
        places = positions(layout.names, self.columns)
        double_at = {places[column] for column in doubles}
        fields = range(len(layout.names))
        types = ", ".join(f"f{at}: '{'double' if at in double_at else 'varchar'}'" for at in fields)
        values = {at: f"f{at}" if at in double_at else cleaned(f"f{at}") for at in fields}
        # CASE stops at the first value that it finds, and doubles are the cheapest to test.
        cheapest_first = sorted(fields, key=lambda at: at not in double_at)
        has_value = " ".join(f"when {values[at]} is not null then true" for at in cheapest_first)
        self.connection.execute(
            f"""
            insert into {self.table}
            select {", ".join(values[at] for at in places.values()) or "null"}
            from read_csv(
                {path_literal(layout.file.path)}, columns = {{{types}}}, auto_detect = false,
                header = true, skip = {layout.header_line - 1}, hive_partitioning = false,
                delim = {literal(layout.separator)}, quote = '"', escape = '"', comment = '',
                nullstr = [{", ".join(map(literal, MISSING))}],
                decimal_separator = '{numbers.CHARACTER[self.mark]}',
                compression = '{"gzip" if layout.file.gzipped else "none"}',
                max_line_size = {MAX_LINE_LENGTH}, strict_mode = true
            )
            where case {has_value} else false end
            """
        )
