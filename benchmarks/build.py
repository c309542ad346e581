"""`dbt build`, whole process, beside an empty dbt project and a pandas script."""

from pathlib import Path

import inputs
from measure import WORK, Run, dbt, new_database, peer, report, run


def empty_build() -> Run:
    folder = WORK / "empty"
    (folder / "models").mkdir(parents=True, exist_ok=True)
    (folder / "models" / "one.sql").write_text("select 1 as one")
    (folder / "dbt_project.yml").write_text(
        "{name: empty, profile: empty, flags: {send_anonymous_usage_stats: false}}"
    )
    (folder / "profiles.yml").write_text(
        "{empty: {target: dev, outputs: {dev: {type: duckdb, path: empty.duckdb}}}}"
    )
    return run("dbt", "build", "--project-dir", folder, "--profiles-dir", folder, repeats=3)


def gaussian_study(file: Path, repeats: int) -> list[object]:
    partial = dbt(
        new_database(), "build", "--select", "+f2_by_threshold", source=file, repeats=repeats
    )
    whole = run("fraudsql", "train", file, "--detector", "gaussian", "--db", new_database())
    theirs = peer("gaussian_study.py", file, repeats=repeats)
    floor = peer("gaussian_by_hand.py", file)
    ratios = [one.seconds / theirs.seconds for one in (partial, whole)]
    return [file.name, partial, whole, theirs, floor, *ratios]


def main() -> None:
    empty = empty_build()
    cases = [(1, "csv"), (10, "csv"), (10, "parquet"), (60, "parquet")]
    report(
        f"The Gaussian study (an empty build: {empty})",
        [
            "file",
            "dbt build",
            "fraudsql train",
            "pandas",
            "DuckDB by hand",
            "build / pandas",
            "train / pandas",
        ],
        (gaussian_study(inputs.ulb(*case), repeats=3 if case[0] == 1 else 1) for case in cases),
    )

    whole = dbt(new_database(), "build")
    headers = ["whole build", "time / empty build"]
    report("All detectors on the bundled set", headers, [(whole, whole.seconds / empty.seconds)])


if __name__ == "__main__":
    main()
