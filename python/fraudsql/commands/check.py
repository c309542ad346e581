"""Recompute a built database with pandas and NumPy; exit 1 on a mismatch.

examples:
  fraudsql check
  fraudsql check --db march.duckdb
"""

import argparse

from fraudsql import store
from fraudsql.errors import InputError
from fraudsql.printing import table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> int:
    with store.opened(options.db) as macros:
        store.require_whole_study(macros)
        if "split_plan" not in store.relations(macros):
            raise InputError("an earlier fraudsql built these tables. Run `fraudsql train` first.")
        tell("Recomputing with NumPy")
        from fraudsql.reference import source
        from fraudsql.reference.check import TOLERANCE, differences

        found = [source.difference(macros)]
        found += differences(lambda sql: macros.connection.execute(sql).df())
    rows = [
        (d.subject, None, d.why_unchecked)
        if d.largest is None
        else (d.subject, f"{d.largest:.1e}", "MISMATCH" if d.is_mismatch else "ok")
        for d in found
    ]
    print(table(["checked", "largest difference", f"within {TOLERANCE:g}"], rows))
    return int(any(difference.is_mismatch for difference in found))
