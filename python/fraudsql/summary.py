"""The result of a build, in words and one table."""

import sys
from pathlib import Path

import duckdb

from fraudsql import database
from fraudsql.printing import table


def summary(connection: duckdb.DuckDBPyConnection) -> str:
    ((rows, has_labels, fraud_rate, test_frauds),) = connection.execute(
        "select transactions, has_labels, fraud_rate, (select max(test_frauds) from leaderboard)"
        " from dataset"
    ).fetchall()
    if not has_labels:
        heading = f"{rows:,} rows without labels, so the detectors can't be judged."
        columns = "printf('%.6g', threshold) as threshold, flagged"
    elif not test_frauds:
        heading = f"{rows:,} rows, with no fraud in the test split. These are the tuning rows."
        columns = 'tuning_average_precision as "average precision", flagged'
    else:
        heading = (
            f"{rows:,} rows. On the test rows ({test_frauds:,} frauds),"
            f" at the real fraud rate of {fraud_rate:.3%}:"
        )
        columns = """
            average_precision as "average precision",
            printf('%.3f to %.3f', average_precision_low, average_precision_high) as "95% interval",
            precision, recall, f2 as F2"""
    board = connection.sql(f"""
        select detector || if(is_champion, ' *', '') as detector, {columns}
        from leaderboard
        inner join (
            select detector, count(*) filter (is_flagged) as flagged from scores group by detector
        ) using (detector)
        order by is_champion desc, average_precision desc, detector""")
    legend = "* The champion, which scores by default. It is chosen without the test rows."
    return "\n\n".join([heading, table(board.columns, board.fetchall()), legend, *_pin(connection)])


def _pin(connection: duckdb.DuckDBPyConnection) -> list[str]:
    pinned = connection.execute("select version from active_version where is_pinned").fetchall()
    return [f"Version {v} is pinned, and scores until `fraudsql promote`." for (v,) in pinned]


if __name__ == "__main__":
    with database.connect(Path(sys.argv[1])) as built:
        print(summary(built))
