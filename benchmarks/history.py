"""History features on the Handbook set: how well they detect, and how fast they are.

python benchmarks/history.py [--terminals 500] [--detector logistic]
"""

import argparse
import shutil
from datetime import date, timedelta
from pathlib import Path

import duckdb
import pandas as pd
from sklearn.metrics import average_precision_score
from xgboost import XGBClassifier

from fraudsql import store
from inputs import made, shared
from measure import WORK, dbt, new_database, peer, report, run

HANDBOOK_WEEK = date(2018, 7, 25)
# The features were chosen on weeks that end before the Handbook's test week, so these follow it.
OTHER_WEEKS = [date(2018, 8, 15), date(2018, 9, 5)]
LAST_DAY = date(2018, 9, 30)
SPANS = (1, 7, 30)
WINDOWS = ["card_count", "card_mean_amount", "merchant_count", "merchant_fraud_rate"]
# With the amount, these are the Handbook's 15.
FEATURES = ["is_night", "is_weekend", *(f"{name}_{days}d" for name in WINDOWS for days in SPANS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terminals", type=int, default=10_000, help="fewer make a quick trial")
    parser.add_argument("--detector", action="append", help="a contender (default: the usual ones)")
    options = parser.parse_args()
    terminals = options.terminals
    rows = made(
        f"handbook_{terminals}.parquet",
        "select transaction_id as id, tx_datetime as time, customer_id as card,"
        " terminal_id as merchant, tx_amount as amount, tx_fraud as is_fraud"
        f" from '{shared('handbook.parquet')}' where terminal_id < {terminals} order by id",
    )
    database = new_database("history_speed")
    dbt(
        database,
        "run",
        "--select",
        "+saved_models",
        "history",
        **settings(week(rows, OTHER_WEEKS[-1], 1)),
    )
    peer_features = feature_speed(rows, database)
    scoring_speed(rows, database)
    detection(rows, peer_features, database, options.detector or [])


def week(rows: Path, start: date, weeks: int) -> Path:
    """The Handbook's protocol: train, wait a week, and test on cards not known as stolen."""
    first = start - timedelta(weeks=weeks - 1)
    return made(
        f"{rows.stem}_{start}_{weeks}.parquet",
        f"""
        with days as (select *, time::date - date '{start}' as day from '{rows}'),
        stolen as (
            select card, min(day) as since from days where is_fraud = 1 and day >= 0 group by 1
        )
        select days.* exclude (day), case
            when time >= '{first}' and day < 7 then 'train'
            when day >= 14 and coalesce(since > day - 8, true) then 'test'
        end as part
        from days left join stolen using (card)
        where time >= date '{first}' - 37 and day < 21""",
    )


def settings(source: Path, detectors: tuple[str, ...] = ("boosting",)) -> dict[str, object]:
    return {"source": str(source), "split_column": "part", "detectors": detectors}


def detection(rows: Path, peer_features: Path, of_last_week: Path, contenders: list[str]) -> None:
    cases = [
        (HANDBOOK_WEEK, 1, (*contenders, "boosting") if contenders else ()),
        (HANDBOOK_WEEK, 8, ("boosting",)),
    ]
    cases += [(start, 1, ("boosting",)) for start in OTHER_WEEKS]
    results = []
    for start, weeks, detectors in cases:
        source, database = week(rows, start, weeks), of_last_week
        if start != OTHER_WEEKS[-1]:
            database = new_database("history")
            dbt(database, "run", "--select", "+leaderboard", **settings(source, detectors))
        with duckdb.connect(database, read_only=True) as connection:
            ((champion,),) = connection.sql(
                "select detector from leaderboard where is_champion"
            ).fetchall()
            for name in dict.fromkeys([champion, "boosting"]):
                test = connection.sql(
                    f"select Day as day, card, t.is_fraud, {name} as score from transactions as t"
                    " join detector_scores using (transaction_id) where t.split = 'test'"
                ).df()
                title = name + (
                    ", the champion" if name == champion and detectors != ("boosting",) else ""
                )
                results.append([start, weeks, title, *judged(test)])
        if weeks == 1:
            results.append([start, weeks, "XGBoost, 15 features", *xgboost(source, peer_features)])
    headers = ["training week", "weeks", "model", "average precision", "card precision at 100"]
    report("Detection over time", headers, results)


def judged(test: pd.DataFrame) -> tuple[float, float]:
    caught, daily = set(), []
    for _, of_day in test.groupby("day"):
        cards = of_day[~of_day["card"].isin(caught)].groupby("card")[["score", "is_fraud"]].max()
        checked = cards.nlargest(100, "score")
        caught |= set(checked.index[checked["is_fraud"] == 1])
        daily.append(checked["is_fraud"].sum() / 100)
    return float(average_precision_score(test["is_fraud"], test["score"])), sum(daily) / len(daily)


def xgboost(source: Path, features: Path) -> tuple[float, float]:
    """The best of a small grid on the test week itself, which favours the peer."""
    rows = duckdb.sql(
        f"select *, time::date as day from '{source}' join '{features}' using (id)"
        " where part is not null order by id"
    ).df()
    train, test = (rows[rows["part"] == part] for part in ["train", "test"])
    columns, results = ["amount", *FEATURES], []
    for depth, trees, rate in [(3, 100, 0.1), (3, 50, 0.3), (6, 100, 0.1)]:
        model = XGBClassifier(max_depth=depth, n_estimators=trees, learning_rate=rate)
        model.fit(train[columns], train["is_fraud"])
        results.append(judged(test.assign(score=model.predict_proba(test[columns])[:, 1])))
    return max(results)


def feature_speed(rows: Path, database: Path) -> Path:
    """Times the project's own SQL against pandas, and returns the file of pandas' features."""
    with store.opened(database) as macros:
        plan = macros.feature_plan(macros.made_features(macros.input_columns()), FEATURES)
        query = f"select id, {', '.join(FEATURES)} from ({macros.select_made('events', plan)})"
    events = (
        "select id, epoch(time) as time_seconds, card::varchar as card, amount,"
        " merchant::varchar as merchant, true as fraudsql_is_wanted, 1 as uses,"
        f" is_fraud as frauds from '{rows}'"
    )
    ours, theirs = WORK / "sql_features.parquet", WORK / "pandas_features.parquet"
    statement = f"copy (with events as ({events}) {query}) to '{ours}'"
    sql = run("python", "-c", "import duckdb, sys; duckdb.execute(sys.argv[1])", statement)
    pandas = peer("handbook_features.py", rows, theirs)

    # pandas' windows are closed at the other end, so rows that fall on an edge differ.
    agree = " and ".join(f"abs(a.{name} - b.{name}) < 1e-6" for name in FEATURES)
    ((count, share),) = duckdb.sql(
        f"select count(*), avg(({agree})::int) from '{ours}' as a join '{theirs}' as b using (id)"
    ).fetchall()
    report(
        f"The Handbook's 15 features for {count:,} rows",
        ["fraudsql's SQL", "pandas", "share of pandas' time", "rows that agree"],
        [[sql, pandas, sql.seconds / pandas.seconds, f"{share:.2%}"]],
    )
    return theirs


def scoring_speed(rows: Path, trained: Path) -> None:
    """One saved model scores the last day, against copies of its database with more history."""
    day = made(
        f"{rows.stem}_last_day.parquet",
        f"select * exclude (is_fraud) from '{rows}' where time >= '{LAST_DAY}'",
    )
    results = []
    for months in (2, 6):
        prepared, database = new_database("history_prepared"), new_database("history")
        shutil.copy(trained, prepared)
        with duckdb.connect(prepared) as connection:
            connection.execute("truncate main_store.history; checkpoint")
            ((stored,),) = connection.execute(
                "insert into main_store.history by name select id as transaction_id, id,"
                " (select history_key from active_version) as history_key,"
                " epoch(time) as time_seconds, amount, card, merchant, is_fraud,"
                f" false as is_held_out from '{rows}' where time < '{LAST_DAY}'"
                f" and time >= date '{LAST_DAY}' - interval {months} month order by time"
            ).fetchall()
        runs = []
        for _ in range(3):
            shutil.copy(prepared, database)
            runs.append(run("fraudsql", "score", day, "--out", "scores.csv", "--db", database))
        results.append([months, f"{stored:,}", sorted(runs, key=lambda one: one.seconds)[1]])
    report("Scoring and logging one day", ["months of history", "rows", "cost"], results)


if __name__ == "__main__":
    main()
