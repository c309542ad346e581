"""The report's one way to the database, so that no card number can reach the page."""

import math
from decimal import Decimal
from functools import cached_property
from typing import Any

from duckdb import CatalogException

from fraudsql.cards import masked
from fraudsql.errors import InputError
from fraudsql.macros import Macros

Row = dict[str, Any]

CHAMPION_FIRST = "is_champion desc, leaderboard.average_precision desc, detector"


class Tables:
    def __init__(self, macros: Macros) -> None:
        self.macros = macros

    def rows(self, query: str, *parameters: object, exact: str = "") -> list[Row]:
        """`exact` names a column that keeps all its digits."""
        try:
            cursor = self.macros.connection.execute(query, parameters)
        except CatalogException as error:
            cause = str(error).splitlines()[0].removeprefix("Catalog Error: ").rstrip("!")
            raise InputError(
                f"the database is not fully built: {cause}. Run `fraudsql train`."
            ) from None
        names = [column[0].lower() for column in cursor.description]
        return [
            {
                name: value if name == exact else shown(value)
                for name, value in zip(names, row, strict=True)
            }
            for row in cursor.fetchall()
        ]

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
        return self.rows("""
            select
                * exclude (settings),
                parse_filename(settings ->> 'source') as source,
                (settings ->> 'drift_limit')::double as drift_limit
            from dataset""")[0]

    @cached_property
    def has_words(self) -> bool:
        """A study of format 1 can't put its features into words."""
        return self.exists("feature_gains")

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


def shown(value: Any) -> Any:
    if isinstance(value, str):
        return masked(value, "•••• ")
    if isinstance(value, float | Decimal):
        # Seven digits keep the file small, and hide a card number that was taken for a measure.
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value
