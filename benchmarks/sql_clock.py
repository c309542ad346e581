"""RESULT SCRIPT...: runs a Python script, and writes to RESULT how long DuckDB was at work.

Statements that overlap, as those of dbt's threads do, count once.
"""

import atexit
import runpy
import sys
import time
from collections.abc import Callable
from typing import Any

import duckdb

spans: list[tuple[float, float]] = []


def clocked(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        start = time.perf_counter()
        try:
            return method(*arguments, **keywords)
        finally:
            spans.append((start, time.perf_counter()))

    return call


def write_total(path: str) -> None:
    total = reached = 0.0
    for start, end in sorted(spans):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    with open(path, "w") as result:
        print(total, file=result)


for name in ["execute", "fetchall", "df", "commit", "close"]:
    setattr(duckdb.DuckDBPyConnection, name, clocked(getattr(duckdb.DuckDBPyConnection, name)))
for name in ["fetchall", "df"]:
    setattr(duckdb.DuckDBPyRelation, name, clocked(getattr(duckdb.DuckDBPyRelation, name)))

atexit.register(write_total, sys.argv[1])
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
