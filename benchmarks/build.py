"""Small jobs beside an empty dbt build, and the Gaussian study beside a pandas script."""

import time
from pathlib import Path
from subprocess import DEVNULL, check_call

import inputs
from measure import ROOT, WORK, Run, new_database, peer, report, run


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


def small_jobs() -> dict[str, Run]:
    file = inputs.issuer(1, "hash(card_id) % 38 = 0 or is_fraud = 1 and hash(card_id) % 8 = 0")
    verdicts = inputs.made("verdicts.csv", f"select transaction_id from '{file}' limit 100")
    # The first training after an install also parses the project.
    run("fraudsql", "train", file, "--detector", "gaussian", "--db", new_database())
    database = ("--db", new_database())
    return {
        "default `train`": run("fraudsql", "train", file, *database),
        "`inspect`": run("fraudsql", "inspect", file, repeats=3),
        "`feedback`": run("fraudsql", "feedback", verdicts, *database),
        "`promote`": run("fraudsql", "promote", 1, *database, repeats=3),
        "`threshold`": run("fraudsql", "threshold", "--alerts-per-day", 2, *database, repeats=3),
    }


def make_seconds() -> float:
    """The second of two runs, when all is installed and parsed."""
    for _ in range(2):
        start = time.perf_counter()
        check_call(["make", "-C", ROOT, f"FRAUDSQL_DB={new_database()}"], stdout=DEVNULL)
    return time.perf_counter() - start


def gaussian_study(file: Path) -> list[object]:
    ours = run("fraudsql", "train", file, "--detector", "gaussian", "--db", new_database())
    theirs, floor = peer("gaussian_study.py", file), peer("gaussian_by_hand.py", file)
    return [file.name, ours, theirs, floor, ours.seconds / theirs.seconds]


def main() -> None:
    empty = empty_build()
    seconds = {name: one.seconds for name, one in small_jobs().items()} | {"`make`": make_seconds()}
    report(
        f"Small jobs (an empty build: {empty})",
        ["job", "seconds", "empty builds"],
        ([name, taken, taken / empty.seconds] for name, taken in seconds.items()),
    )
    report(
        "The Gaussian study",
        ["file", "fraudsql train", "pandas", "DuckDB by hand", "train / pandas"],
        (gaussian_study(inputs.ulb(times)) for times in (6, 60)),
    )


if __name__ == "__main__":
    main()
