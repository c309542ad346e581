"""The supervised detectors on ULB's five holdouts, beside their counterparts."""

import json

import pandas as pd
from sklearn.metrics import average_precision_score

import inputs
from measure import WORK, new_database, peer, report, run
from studies import study

LOGISTIC = ["logistic", "logistic_undersampled", "logistic_weighted", "logistic_smote"]
CLASSIC = [*LOGISTIC, "forest_smote", "forest_smote_trimmed"]


def xgboost_precision(file: object) -> float:
    peer("xgboost_study.py", "fit", file, WORK / "xgboost.json", WORK / "out.parquet")
    rows = pd.read_parquet(file).assign(score=pd.read_parquet(WORK / "out.parquet")["score"])
    test = rows[rows["part"] == "test"]
    return float(average_precision_score(test["Class"], test["score"]))


def main() -> None:
    ours, recalls, theirs, slowest = [], [], [], None
    for split in inputs.HOLDOUTS:
        file = inputs.ulb(1, split=split)
        built = study(file, ["all"], split_column="part")
        ours.append(built.on_test("average_precision"))
        recalls.append(built.on_test("textbook_recall"))
        # scikit-learn's forest takes minutes, so it runs on the first split alone.
        libraries = peer("supervised_study.py", file, *([] if slowest else ["forests"]))
        slowest = slowest or libraries
        best = xgboost_precision(file)
        theirs.append(json.loads(libraries.output) | {"boosting": best, "blend": best})

    mean = {
        "fraudsql": pd.DataFrame(ours).mean(),
        "fraudsql, first split": ours[0],
        "peer": pd.DataFrame(theirs).mean(),
        "recall at 0.5": pd.DataFrame(recalls).mean(),
    }
    figures = pd.DataFrame(mean).round(3).astype(object).fillna("")
    report("Average precision on ULB", ["detector", *figures], figures.itertuples())

    flags = [flag for name in CLASSIC for flag in ("--detector", name)]
    file = inputs.ulb(1, split=inputs.HOLDOUTS[0])
    six = run("fraudsql", "train", file, "--split-column", "part", "--db", new_database(), *flags)
    headers = ["fraudsql, all six", "the libraries, without the second forest", "time / peer"]
    report("The classic study", headers, [(six, slowest, six.seconds / slowest.seconds)])


if __name__ == "__main__":
    main()
