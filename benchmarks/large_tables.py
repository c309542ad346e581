"""Fits and whole trainings on 10 and 30 times ULB's rows."""

import inputs
from measure import WORK, new_database, peer, report, run
from studies import study


def main() -> None:
    outputs = [WORK / "xgboost.json", WORK / "out.parquet"]
    file = inputs.ulb(10, split="holdout_0")
    peers = {
        "logistic": float(peer("logistic_fit.py", file).output),
        "boosting": float(peer("xgboost_study.py", "fit", file, *outputs).output),
    }
    rows = []
    for detector, theirs in peers.items():
        model = f"{detector}_parameters"
        ours = study(file, [detector], f"+{model}", split_column="part").seconds[model]
        rows.append((detector, ours, theirs, ours / theirs))
    headers = ["detector", "fraudsql with its folds (s)", "peer, one fit (s)", "time / peer"]
    report("One fit at 10 times the rows", headers, rows)

    file = inputs.ulb(30, split="holdout_0")
    options = ["--split-column", "part", "--detector", "boosting", "--db", new_database()]
    whole = run("fraudsql", "train", file, *options)
    script = peer("xgboost_study.py", "fit", file, *outputs)
    headers = ["fraudsql train", "pandas and XGBoost", "time / peer"]
    report(
        "Boosting at 30 times the rows", headers, [(whole, script, whole.seconds / script.seconds)]
    )


if __name__ == "__main__":
    main()
