"""What a day's scoring costs after a month of log, and after a year.

The training covers 100 days, so both days see as much history as any feature can. Ids are random,
as many real ones are, so that their order can't help a search.
"""

import resource
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import duckdb

import fraudsql
from measure import WORK, new_database, report, run

DAILY, TRAINED_DAYS, REPEATS = 1_000, 100, 3
INPUTS = "* exclude (is_fraud, fraud_reported_at)"


def days(first: int, count: int) -> duckdb.DuckDBPyRelation:
    return duckdb.sql(f"""
        select
            md5(n::varchar) as id,
            timestamp '2025-01-01' + to_seconds(n * 86400 // {DAILY}) as time,
            'c' || hash(n, 'card') % {2 * DAILY} as card,
            'm' || hash(n, 'merchant') % {DAILY // 4} as merchant,
            ['web', 'chip', 'swipe'][1 + (hash(n, 'channel') % 3)::int] as channel,
            (hash(n, 'fraud') % 100 = 0)::int as is_fraud,
            if(is_fraud = 1, time + interval 3 days, null) as fraud_reported_at,
            (100 + hash(n, 'amount') % 10000 * (1 + 4 * is_fraud)) / 100 as amount
        from range({first * DAILY}, {(first + count) * DAILY}) as rows(n)""")


def live(database: Path, first: int, count: int) -> None:
    """Scores these days as one batch, and records a verdict on each fraud and on 1% of the rest."""
    rows = days(first, count)
    fraudsql.score(rows.select(INPUTS), db=database)
    judged = rows.filter("is_fraud = 1 or hash(id) % 100 = 0")
    fraudsql.feedback(judged.select("id, is_fraud"), db=database)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def next_day(database: Path, logged_days: int) -> list[object]:
    """The quickest of some runs, each on a fresh copy of the database."""
    file = WORK / "log_growth_day.parquet"
    days(TRAINED_DAYS + logged_days, 1).select(INPUTS).write_parquet(str(file))
    runs = []
    for _ in range(REPEATS):
        copy = shutil.copy(database, new_database("log_growth_copy"))
        before = cpu_seconds()
        done = run("fraudsql", "score", file, "--out", WORK / "scores.parquet", "--db", copy)
        runs.append((cpu_seconds() - before, done))
    cpu, done = min(runs, key=lambda one: one[0])
    return [logged_days, f"{logged_days * DAILY:,}", f"{cpu:.2f}", done]


def main() -> None:
    database = new_database("log_growth")
    with redirect_stdout(StringIO()):
        fraudsql.train(days(0, TRAINED_DAYS), db=database, detectors=["logistic"])
        live(database, TRAINED_DAYS, 30)
        results = [next_day(database, 30)]
        for logged in range(30, 365, 67):
            live(database, TRAINED_DAYS + logged, 67)
        results.append(next_day(database, 365))
    report(
        f"Scoring and logging a day of {DAILY:,} rows",
        ["days logged", "rows logged", "CPU seconds", "time (in SQL), memory"],
        results,
    )


if __name__ == "__main__":
    main()
