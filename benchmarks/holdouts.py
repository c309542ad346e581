"""The supervised detectors on ULB's five holdouts, beside their counterparts.

Arguments choose among the detectors.
"""

import json
import sys

import pandas as pd
from sklearn.metrics import average_precision_score

import inputs
from measure import WORK, peer, report
from studies import study


def xgboost_precision(file: object) -> float:
    peer("xgboost_study.py", "fit", file, WORK / "xgboost.json", WORK / "out.parquet")
    rows = pd.read_parquet(file).assign(score=pd.read_parquet(WORK / "out.parquet")["score"])
    test = rows[rows["part"] == "test"]
    return float(average_precision_score(test["Class"], test["score"]))


def main() -> None:
    ours, recalls, theirs = [], [], []
    for split in inputs.HOLDOUTS:
        file = inputs.ulb(1, split=split)
        built = study(file, sys.argv[1:] or ["all"], split_column="part")
        ours.append(built.on_test("average_precision"))
        recalls.append(built.on_test("textbook_recall"))
        libraries = {} if sys.argv[1:] else json.loads(peer("supervised_study.py", file).output)
        best = xgboost_precision(file)
        theirs.append(libraries | {"boosting": best, "blend": best})

    mean = {
        "fraudsql": pd.DataFrame(ours).mean(),
        "peer": pd.DataFrame(theirs).mean(),
        "recall at 0.5": pd.DataFrame(recalls).mean(),
    }
    figures = pd.DataFrame(mean).round(3).astype(object).fillna("")
    report("Average precision on ULB", ["detector", *figures], figures.itertuples())


if __name__ == "__main__":
    main()
