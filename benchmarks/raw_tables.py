"""Detection on raw tables, with no flags but the split and the card, beside an expert's script."""

from pathlib import Path

import duckdb
import pandas as pd
from sklearn.metrics import average_precision_score

from inputs import made, shared
from measure import WORK, Run, new_database, peer, report, run

CARDHOLDER = ["gender", "city", "state", "zip", "lat", "long", "city_pop", "job"]


def main() -> None:
    results = []
    for name, detect in [("issuer", issuer), ("sparkov", sparkov)]:
        theirs = peer("expert.py", name, shared(f"{name}.parquet"), WORK / "expert.parquet")
        ours, champion, figures = detect(shared(f"{name}.parquet"))
        results.append([name, champion, *figures, float(theirs.output), ours, theirs])
    headers = ["table", "champion", "its AP", "boosting's", "the script's", "train", "the script"]
    report("Raw tables", headers, results)

    source = sparkov_rows(shared("sparkov.parquet"), "2024-05-01")
    ignored = [f"--ignore={name}" for name in CARDHOLDER]
    figures = [
        tested(train(source, "--card=cc_num", "--detector=boosting", *flags)[1])[1][1]
        for flags in ([], ignored)
    ]
    headers = ["with the cardholder's columns", "without"]
    report("boosting on Sparkov's first four months", headers, [figures])


def issuer(rows: Path, *flags: str) -> tuple[Run, str, list[float]]:
    """Trains on what was known on 10 April, and scores the later rows with no more labels."""
    is_known = "fraud_reported_at < '2026-04-10'"
    source = made(
        f"{rows.stem}_known.parquet",
        f"""
        select * replace (
            coalesce({is_known}, false)::int as is_fraud,
            if({is_known}, fraud_reported_at, null) as fraud_reported_at
        ), if(timestamp < '2026-03-27', 'train', null) as part
        from '{rows}' where timestamp < '2026-04-10'""",
    )
    later = f"from '{rows}' where timestamp >= '2026-04-10' order by transaction_id"
    batch = made(
        f"{rows.stem}_later.parquet", f"select * exclude (is_fraud, fraud_reported_at) {later}"
    )
    labels = duckdb.sql(f"select is_fraud {later}").df()

    trained, database = train(source, "--card=card_id", *flags)
    champion, figures, out = champion_of(database), {}, WORK / "scores.parquet"
    for name in {champion, "boosting"}:
        run(
            "fraudsql",
            "score",
            batch,
            "--out",
            out,
            "--no-log",
            "--detector",
            name,
            "--db",
            database,
        )
        figures[name] = float(average_precision_score(labels, pd.read_parquet(out)["score"]))
    return trained, champion, [figures[champion], figures["boosting"]]


def sparkov(rows: Path) -> tuple[Run, str, list[float]]:
    trained, database = train(sparkov_rows(rows, "2024-07-15"), "--card=cc_num")
    return trained, *tested(database)


def sparkov_rows(rows: Path, until: str) -> Path:
    return made(
        f"sparkov_{until}.parquet",
        f"""
        select *, case
            when trans_date_trans_time < '{until}' then 'train'
            when trans_date_trans_time >= '2024-07-22' then 'test'
        end as part
        from '{rows}'""",
    )


def train(source: Path, *flags: str) -> tuple[Run, Path]:
    database = new_database()
    return run(
        "fraudsql", "train", source, "--split-column=part", *flags, "--db", database
    ), database


def champion_of(database: Path) -> str:
    with duckdb.connect(database, read_only=True) as connection:
        return str(
            connection.sql("select detector from leaderboard where is_champion").fetchall()[0][0]
        )


def tested(database: Path) -> tuple[str, list[float]]:
    champion = champion_of(database)
    with duckdb.connect(database, read_only=True) as connection:
        rows = (
            connection.sql(
                "select detector, score, is_fraud from scores join transactions"
                " using (transaction_id) where split = 'test'"
            )
            .df()
            .groupby("detector")
        )
    tests = map(rows.get_group, (champion, "boosting"))
    return champion, [
        float(average_precision_score(one["is_fraud"], one["score"])) for one in tests
    ]


if __name__ == "__main__":
    main()
