"""The report's one way to the database, so that no card number can reach the page."""

import math
from decimal import Decimal
from functools import cached_property
from typing import Any

from duckdb import CatalogException, DuckDBPyConnection

from fraudsql.cards import masked
from fraudsql.errors import InputError

Row = dict[str, Any]


class Tables:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection

    def rows(self, query: str, *parameters: object) -> list[Row]:
        try:
            cursor = self._connection.execute(query, parameters)
        except CatalogException as error:
            cause = str(error).splitlines()[0].removeprefix("Catalog Error: ").rstrip("!")
            raise InputError(
                f"the database is not fully built: {cause}. Run `fraudsql train`."
            ) from None
        names = [column[0].lower() for column in cursor.description]
        return [dict(zip(names, map(_shown, row), strict=True)) for row in cursor.fetchall()]

    def exists(self, table: str) -> bool:
        return bool(
            self.rows(
                "select 1 from information_schema.tables"
                " where table_schema = current_schema() and table_name = ?",
                table,
            )
        )

    @cached_property
    def dataset(self) -> Row:
        return self.rows("select * exclude (settings) from dataset")[0]

    @cached_property
    def champion(self) -> Row:
        return self.rows("select * from leaderboard order by is_champion desc limit 1")[0]

    @property
    def has_labels(self) -> bool:
        return bool(self.dataset["has_labels"])

    @property
    def is_judged(self) -> bool:
        """Whether the test split holds both classes, so that detectors have figures there."""
        return self.champion["average_precision"] is not None

    @property
    def class_name(self) -> str:
        """SQL for the word that stands for `is_fraud` on the page."""
        if not self.has_labels:
            return "'All'"
        return "case is_fraud when 1 then 'Fraud' when 0 then 'Authentic' end"


def _shown(value: object) -> object:
    if isinstance(value, str):
        return masked(value, "•••• ")
    if isinstance(value, float | Decimal):
        # Seven digits keep the file small, and hide a card number that was taken for a measure.
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value
