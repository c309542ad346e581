"""Print a day's most suspicious cards with their transactions, or write them to a file.

examples:
  fraudsql queue
  fraudsql queue --day 2026-03-31 --capacity 20 --out queue.csv
"""

import argparse
from datetime import date
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

from fraudsql import store, writer
from fraudsql.cards import masked
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.paths import StrPath
from fraudsql.printing import table, tell
from fraudsql.sql import literal

if TYPE_CHECKING:
    import pandas as pd

BLANKS = "null::varchar as verdict, null::varchar as reviewer, null::varchar as note"


def queue(
    *, db: StrPath | None = None, day: date | int | str | None = None, capacity: int | None = None
) -> pd.DataFrame:
    """A day's most suspicious cards with their transactions: by default, the latest day's.

    As in the command's file, card numbers are whole, and each row has its `reasons`, the card's
    `recent` transactions and the input's own columns. `verdict`, `reviewer` and `note` are empty,
    for `feedback`.
    """
    with store.opened(db) as macros:
        rows = _rows(macros, None if day is None else str(day).removesuffix(" 00:00:00"), capacity)
        return macros.connection.sql(f"select *, {BLANKS} {rows}").df()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--day", help="a date, a day's number or `all` (default: the latest day)")
    parser.add_argument(
        "--capacity", type=int, metavar="CARDS", help="default: that of the version that scores"
    )
    parser.add_argument(
        "--out",
        type=Path,
        help="a .csv or .parquet file, with every detail, whole card numbers and room for verdicts",
    )
    parser.add_argument(
        "--details",
        action="store_true",
        help="print every transaction's reasons and inputs, and its card's recent transactions",
    )


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db) as macros:
        connection, rows = macros.connection, _rows(macros, options.day, options.capacity)
        if options.out:
            query = f"select *, {BLANKS} {rows}"
            written = writer.write(connection, query, options.out, [options.db])
            tell(f"Wrote {written:,} {'row' if written == 1 else 'rows'} to {options.out}")
        else:
            short = "'...' || right(card, 4)"
            shown = connection.sql(
                "select * exclude (card_score) replace ("
                f" if(length(card) > 4, {short}, card) as card,"
                f" if(length(card) >= 12, replace(transaction_id, card, {short}), transaction_id)"
                f" as transaction_id) {rows}"
            )
            _print(shown.columns, shown.fetchall(), details=options.details)


def _print(names: list[str], rows: list[tuple[Any, ...]], *, details: bool) -> None:
    """A line for each transaction, and below it an alert's reasons or all of its details."""
    first, end = names.index("merchant"), names.index("reasons")
    cases = [[*row[:first], *map(_masked, row[first:])] for row in rows]
    header, *lines = table(names[:end], (case[:end] for case in cases)).split("\n")
    print(header)
    for line, case in zip(lines, cases, strict=True):
        print(line)
        reasons = str(case[end]).split(" | ") if case[end] else []
        below: list[tuple[str, object]] = [("reason", reason) for reason in reasons]
        if details:
            below += zip(names[end + 1 :], case[end + 1 :], strict=True)
        known = [pair for pair in below if pair[1] is not None]
        if known and (details or case[names.index("decision")] != "allow"):
            print(indent(table(["", ""], known).removeprefix("\n"), "    "))


def _masked(value: object) -> object:
    may_hold_a_card = isinstance(value, str | int) or (isinstance(value, float) and value >= 1e11)
    return masked(str(value)) if may_hold_a_card else value


def _rows(macros: Macros, asked: str | None, capacity: int | None) -> str:
    """The FROM clause of a day's queue, in order."""
    if capacity is not None and not 1 <= capacity <= 10**9:
        raise InputError(f"--capacity must be from 1 to 1000000000, not {capacity}.")
    macros.saved_model()
    connection = macros.connection
    ranked = f"review_queue_ranking where place <= {capacity}"
    connection.execute(
        f"create temporary table queue as from {ranked if capacity else 'review_queue'}"
    )
    ((first, last),) = connection.execute(
        "select min(day)::varchar, max(day)::varchar from queue"
    ).fetchall()
    day = asked or last
    chosen = "true" if day in (None, "all") else f"day::varchar = {literal(day)}"
    rows = f"(from queue where {chosen})"
    if asked and not connection.execute(f"from {rows} limit 1").fetchall():
        days = f"It runs from {first} to {last}." if last else "It has no days."
        raise InputError(f"the queue has no day {day}. {days}")
    cases = macros.work_table("cases", macros.queue_with_details(rows))
    return f"from {cases} order by day, place, score desc, transaction_id"
