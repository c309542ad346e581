"""`train --detector boosting` beside a script, on a table and on one ten times as large."""

import pandas as pd
from sklearn.metrics import average_precision_score

import inputs
import raw_tables
from measure import WORK, Run, peer, report

SCORES = WORK / "out.parquet"


def ulb(times: int) -> list[object]:
    file = inputs.ulb(times, split="holdout_0")
    ours, database = raw_tables.train(file, "--detector=boosting")
    theirs = peer("xgboost_study.py", "fit", file, WORK / "xgboost.json", SCORES)
    rows = pd.read_parquet(file, columns=["Class", "part"]).join(pd.read_parquet(SCORES)["score"])
    test = rows[rows["part"] == "test"]
    figures = raw_tables.tested(database)[1][0], average_precision_score(test.Class, test.score)
    return [f"ULB, {times}x", *beside(ours, theirs), *figures]


def issuer(times: int) -> list[object]:
    file = inputs.issuer(times)
    ours, _, figures = raw_tables.issuer(file, "--detector=boosting")
    theirs = peer("expert.py", "issuer", file, SCORES)
    return [f"issuer, {times}x", *beside(ours, theirs), figures[0], float(theirs.output)]


def beside(ours: Run, theirs: Run) -> list[object]:
    return [ours, theirs, ours.seconds / theirs.seconds, ours.megabytes / theirs.megabytes]


def main() -> None:
    report(
        "Boosting on large tables",
        ["table", "fraudsql", "peer", "time / peer", "memory / peer", "AP", "peer's AP"],
        (case(times) for case, times in [(ulb, 3), (ulb, 30), (issuer, 2), (issuer, 20)]),
    )


if __name__ == "__main__":
    main()
