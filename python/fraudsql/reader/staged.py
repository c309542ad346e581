"""Rows that DuckDB can query, whose text columns have not been given a type yet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from fraudsql.errors import InputError
from fraudsql.reader.messages import shown
from fraudsql.reader.names import ROW_NUMBER, Column
from fraudsql.sql import literal

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "Null")
SPACES = " \t"


def matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def is_one_of(text: str, words: Iterable[str]) -> str:
    """Like IN, which DuckDB turns into a join: that reorders rows, and many exhaust memory."""
    return matches(text, "|".join(map(re.escape, words)))


def cleaned(text: str) -> str:
    """SQL for `text` without the spaces around it, and NULL if it stands for a missing value.

    Texts that look the same become the same: accents are composed, and a no-break space is a space.
    """
    trimmed = f"trim(replace(nfc_normalize({text}), chr(160), ' '), {literal(SPACES)})"
    return f"case when not {is_one_of(trimmed, MISSING)} then {trimmed} end"


@dataclass(frozen=True)
class Staged:
    connection: DuckDBPyConnection
    source: str
    #: A FROM item with the row number and each column's slot.
    relation: str
    types: dict[Column, str]
    _found: dict[str, list[tuple[int, str]]] = field(default_factory=dict)

    def aggregate(self, expressions: Iterable[str]) -> list[Any]:
        query = f"select {', '.join(['count(*)', *expressions])} from {self.relation}"
        return [*self.connection.execute(query).fetchall()[0][1:]]

    def find(self, column: Column, where: str = "true") -> list[tuple[int, str]]:
        """The row and text of the column's first values that meet a condition."""
        query = (
            f"select {ROW_NUMBER}, {column.slot}::varchar from {self.relation} "
            f"where {column.slot} is not null and ({where}) limit 100"
        )
        if query not in self._found:
            self._found[query] = self.connection.execute(query).fetchall()
        return self._found[query]

    def forbid(self, column: Column, where: str, problem: str) -> None:
        """Refuses the column's first value that meets a condition."""
        for row, value in self.find(column, where):
            raise InputError(
                f"{self.source}, column {shown(column.name)}, row {row}: {shown(value)} {problem}."
            )
