"""Rows that DuckDB can query, whose text columns have not been given a type yet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.messages import shown
from fraudsql.reader.names import ROW_NUMBER, Column
from fraudsql.reader.options import DecimalMark
from fraudsql.sql import literal

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "Null")
SPACES = " \t\u00a0"


def is_one_of(text: str, words: Iterable[str]) -> str:
    """Like IN, which DuckDB turns into a join: that reorders rows, and many exhaust memory."""
    return f"regexp_full_match({text}, {literal('|'.join(map(re.escape, words)))})"


def cleaned(text: str) -> str:
    """SQL for `text` without the spaces around it, and NULL if it stands for a missing value."""
    trimmed = f"trim({text}, {literal(SPACES)})"
    return f"case when not {is_one_of(trimmed, MISSING)} then {trimmed} end"


@dataclass(frozen=True)
class Staged:
    connection: DuckDBPyConnection
    source: str
    #: A FROM item with the row number and each column's slot.
    relation: str
    types: dict[Column, str]
    #: The decimal marks proved by columns that are not staged as text.
    marks: frozenset[DecimalMark] = frozenset()
    #: False where the separator suggests a locale in which 1.234 may be a thousand.
    point_is_usual: bool = True

    def aggregate(self, expressions: list[str], where: str = "true") -> tuple[Any, ...]:
        query = f"select {', '.join(expressions)} from {self.relation} where {where}"
        row: tuple[Any, ...] = self.connection.execute(query).fetchall()[0]
        return row

    def refusal(self, column: Column, where: str, problem: str) -> InputError:
        """An error about the column's first value that meets the condition `where`."""
        row, value = self.aggregate(
            [f"min({ROW_NUMBER})", f"arg_min({column.slot}::varchar, {ROW_NUMBER})"],
            f"{column.slot} is not null and ({where})",
        )
        return InputError(
            f"{self.source}, column {shown(column.name)}, row {row}: {shown(value)} {problem}."
        )
