"""`fraudsql score`, whole process and file to file."""

import shutil

import inputs
from measure import WORK, new_database, peer, report, run


def main() -> None:
    training = inputs.ulb(1, split="holdout_0")
    trained = new_database("scoring")
    detectors = ["--detector", "gaussian", "--detector", "boosting"]
    run("fraudsql", "train", training, "--db", trained, "--split-column", "part", *detectors)
    xgboost = WORK / "xgboost.json"
    peer("xgboost_study.py", "fit", training, xgboost, WORK / "out.parquet")

    one_row = inputs.made("one_row.csv", f"from '{training}' limit 1")
    cases = [("gaussian", one_row), ("boosting", one_row), ("gaussian", inputs.ulb(10))]
    cases += [("boosting", inputs.ulb(10, suffix)) for suffix in ("parquet", "csv")]
    rows = []
    for detector, file in cases:
        out = WORK / f"out{file.suffix}"
        if file == one_row:
            theirs = run("python", "-c", "import duckdb", repeats=5)
        elif detector == "gaussian":
            theirs = peer("gaussian_score.py", file, out)
        else:
            theirs = peer("xgboost_study.py", "score", file, xgboost, out)
        for options in ([], ["--no-log"]):
            copy = shutil.copy(trained, new_database())
            command = [
                "fraudsql",
                "score",
                file,
                "--out",
                out,
                "--db",
                copy,
                "--detector",
                detector,
            ]
            ours = run(*command, *options, repeats=5 if file == one_row else 1)
            name = " ".join([detector, *options])
            rows.append((name, file.name, ours, theirs, ours.seconds / theirs.seconds))
    headers = ["model", "file", "fraudsql", "peer (for one row, importing duckdb)", "time / peer"]
    report("Scoring", headers, rows)


if __name__ == "__main__":
    main()
