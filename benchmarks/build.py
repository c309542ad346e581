"""`dbt build`, whole process, beside an empty dbt project and a pandas script."""

import inputs
from measure import ROOT, WORK, Run, new_database, peer, report, run


def dbt(*arguments: object, repeats: int = 1) -> Run:
    """Parses first, so that dbt starts from its saved parse as it does in daily use."""
    places = ["--project-dir", ROOT, "--profiles-dir", ROOT, "--log-path", WORK / "logs"]
    places += ["--target-path", WORK / "target"]
    environment = {"FRAUDSQL_DB": new_database()}
    run("dbt", "parse", *arguments[:2], *places, env=environment)
    return run("dbt", "build", *arguments, *places, env=environment, repeats=repeats)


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


def main() -> None:
    empty = empty_build()
    rows = []
    for times in (1, 10, 30):
        file = inputs.ulb(times, "csv")
        repeats = 3 if times == 1 else 1
        source = ["--vars", f"{{fraudsql_source: '{file}'}}"]
        ours = dbt(*source, "--select", "+f2_by_threshold", repeats=repeats)
        theirs = peer("gaussian_study.py", file, repeats=repeats)
        ratios = ours.seconds / theirs.seconds, ours.seconds / empty.seconds
        rows.append((f"{times}x", ours, theirs, *ratios))
    headers = ["rows", "fraudsql", "pandas", "time / pandas", "time / empty build"]
    report(f"The Gaussian study from CSV (an empty build: {empty})", headers, rows)

    whole = dbt("--vars", "{}")
    headers = ["whole build", "time / empty build"]
    report("All detectors on the bundled set", headers, [(whole, whole.seconds / empty.seconds)])


if __name__ == "__main__":
    main()
