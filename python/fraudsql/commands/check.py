"""Recompute a built database with pandas and NumPy; exit 1 on a mismatch.

examples:
  fraudsql check
  fraudsql check --db march.duckdb
"""

import argparse

from fraudsql import store
from fraudsql.printing import table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> int:
    with store.opened(options.db) as macros:
        store.require_whole_study(macros)
        tell("Recomputing with NumPy")
        from fraudsql.reference.check import TOLERANCE, differences

        found = differences(lambda sql: macros.connection.execute(sql).df())
    rows = [
        (d.subject, None, "no NumPy version")
        if d.largest is None
        else (d.subject, f"{d.largest:.1e}", "MISMATCH" if d.is_mismatch else "ok")
        for d in found
    ]
    print(table(["checked", "largest difference", f"within {TOLERANCE:g}"], rows))
    return int(any(difference.is_mismatch for difference in found))
