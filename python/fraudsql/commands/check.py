"""Recompute a built database with pandas and NumPy; exit 1 on a mismatch.

examples:
  fraudsql check
  fraudsql check --db march.duckdb
"""

import argparse
from typing import TYPE_CHECKING

from fraudsql import store
from fraudsql.errors import InputError
from fraudsql.paths import StrPath
from fraudsql.printing import table, tell

if TYPE_CHECKING:
    import pandas as pd


def check(*, db: StrPath | None = None) -> pd.DataFrame:
    """Recomputes the last training with pandas and NumPy.

    Returns a row for each thing checked: `subject`, the `largest` difference, `why_unchecked`
    and `is_mismatch`.
    """
    with store.opened(db) as macros:
        store.require_whole_study(macros)
        if "split_plan" not in store.relations(macros):
            raise InputError("an earlier fraudsql built these tables. Run `fraudsql train` first.")
        tell("Recomputing with NumPy")
        import pandas as pd

        from fraudsql.reference import source
        from fraudsql.reference.check import differences

        found = [source.difference(macros)]
        found += differences(lambda sql: macros.connection.execute(sql).df())
    rows = [
        (d.subject, d.largest, d.why_unchecked if d.largest is None else "", d.is_mismatch)
        for d in found
    ]
    return pd.DataFrame(rows, columns=["subject", "largest", "why_unchecked", "is_mismatch"])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> int:
    from fraudsql.reference.check import TOLERANCE

    found = check(db=options.db)
    rows = [
        (d.subject, None, d.why_unchecked)
        if d.why_unchecked
        else (d.subject, f"{d.largest:.1e}", "MISMATCH" if d.is_mismatch else "ok")
        for d in found.itertuples()
    ]
    print(table(["checked", "largest difference", f"within {TOLERANCE:g}"], rows))
    return int(found["is_mismatch"].any())
