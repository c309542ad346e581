"""The result of a build, in words and one table."""

import sys
from pathlib import Path

import duckdb

from fraudsql import store
from fraudsql.printing import table

FEW_FRAUDS = 10
FLAGGED = """(
    select count(*) from scores where is_flagged and scores.detector = leaderboard.detector
) as flagged"""


def summary(connection: duckdb.DuckDBPyConnection) -> str:
    ((rows, has_labels, test_frauds),) = connection.execute(
        "select transactions, has_labels, (select max(test_frauds) from leaderboard) from dataset"
    ).fetchall()
    if not has_labels:
        heading = f"{rows:,} rows without labels, so the detectors can't be judged."
        columns = f"printf('%.6g', threshold) as threshold, {FLAGGED}"
    elif not test_frauds:
        heading = f"{rows:,} rows, with no fraud in the test split. These are the tuning rows."
        columns = f'tuning_average_precision as "average precision", {FLAGGED}'
    else:
        heading = f"{rows:,} rows. {_test_rows(connection, test_frauds)}"
        columns = """
            average_precision as "average precision",
            printf('%.3f to %.3f', average_precision_low, average_precision_high) as "95% interval",
            precision, recall, f2 as F2"""
    board = connection.sql(f"""
        select detector || if(is_champion, ' *', '') as detector, {columns}
        from leaderboard
        order by is_champion desc, average_precision desc, detector""")
    legend = "* The champion, which scores by default. It is chosen without the test rows."
    parts = [heading, table(board.columns, board.fetchall()), legend]
    return "\n\n".join([*parts, *_gaussian_study(connection), *_pin(connection)])


def _test_rows(connection: duckdb.DuckDBPyConnection, frauds: int) -> str:
    ((kind, is_reweighted, rate, first, last),) = connection.execute("""
        select split_kind, is_reweighted, test_fraud_rate, days.*
        from dataset, (
            select min(occurred_at)::date, max(occurred_at)::date
            from transactions
            where split = 'test'
        ) as days""").fetchall()
    split = "the given split" if kind == "column" else f"the {kind} split"
    which = f"{first} to {last}" if kind == "time" and first else split
    doubt = ", too few to trust these figures" if frauds < FEW_FRAUDS else ""
    whose = "the real" if is_reweighted else "their own"
    return (
        f"On the test rows of {which} ({frauds:,} frauds{doubt}),"
        f" at {whose} fraud rate of {rate:.3%}:"
    )


def _gaussian_study(connection: duckdb.DuckDBPyConnection) -> list[str]:
    found = connection.execute("""
        select best.alpha, best.f2, metrics.f2
        from f2_by_threshold as best
        inner join metrics on metrics.threshold = -best.log_epsilon
        where is_best and detector = 'gaussian' and split = 'test' and metrics.tp + metrics.fn > 0
        """).fetchall()
    return [
        f"The detector gaussian sets its threshold at alpha {alpha:g}. Without reweighting, its F2"
        f" is\n{validation:.6f} on the validation rows and {test:.6f} on the test rows."
        for alpha, validation, test in found
    ]


def _pin(connection: duckdb.DuckDBPyConnection) -> list[str]:
    pinned = connection.execute("select version from active_version where is_pinned").fetchall()
    return [f"Version {v} is pinned, and scores until `fraudsql promote`." for (v,) in pinned]


if __name__ == "__main__":
    with store.opened(Path(sys.argv[1])) as macros:
        print(summary(macros.connection))
