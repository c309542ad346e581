"""Every interface on DuckDB, and the fits, on tables of awkward shapes."""

import json
from pathlib import Path

import duckdb

from measure import WORK, Run, dbt, model_seconds, new_database, peer, report, run
from shapes import shapes

IN_PYTHON = "import sys, fraudsql; fraudsql.score(sys.argv[1], db=sys.argv[2], log=False)"


def beside(ours: Run, theirs: Run) -> str:
    return f"{ours}; {ours.seconds / theirs.seconds:.1f}"


def training(file: Path, database: Path) -> tuple[dict[str, object], dict[str, object]]:
    """The interfaces that train, and the fits. Leaves the default detectors in the database."""
    read, train = peer("any_table.py", "read", file), peer("any_table.py", "train", file)
    alone = run("fraudsql", "train", file, "--detector", "boosting", "--db", new_database("alone"))
    interfaces = {
        "pandas, reading": read,
        "`inspect`": beside(run("fraudsql", "inspect", file), read),
        "XGBoost, training": train,
        "`train --detector boosting`": beside(alone, train),
        "`dbt build`, default detectors": dbt(database, "build", source=file),
    }
    ours, theirs = model_seconds(), json.loads(peer("any_table.py", "fits", file).output)
    fits: dict[str, object] = {
        name: f"{ours[f'{name}_parameters']:.1f} / {seconds:.2f}"
        for name, seconds in theirs.items()
    }
    return interfaces, fits


def scoring(file: Path, database: Path) -> dict[str, object]:
    """The ways to score the file again with `boosting` alone."""
    theirs = peer("any_table.py", "score", file)
    command = ["fraudsql", "score", file, "--out", "scores.parquet", "--db", database]
    exported = run("fraudsql", "export", "--table", "given", "--db", database)
    script = WORK / "exported.sql"
    view = f"create temporary view given as from '{file}';"
    script.write_text(f"{view} copy ({exported.output}\n) to 'scores.parquet'")
    shell = f"copy (from fraudsql_score('{file}')) to 'scores.parquet'"
    with duckdb.connect(database) as connection:
        connection.execute(view.replace("temporary ", ""))
    macro = "select sum(score) from ({{ fraudsql.score('given') }})"
    ours = {
        "`score`": run(*command),
        "`score --reasons --no-log`": run(*command, "--reasons", "--no-log"),
        "`fraudsql.score`, no log": run("python", "-c", IN_PYTHON, file, database),
        "the shell's `fraudsql_score`": run("duckdb", "-readonly", database, shell),
        "exported SQL": run("duckdb", "-readonly", database, "-f", script),
        "the macro `score`": dbt(database, "show", "--inline", macro),
    }
    cells = {name: beside(one, theirs) for name, one in ours.items()}
    return {"XGBoost, scoring": theirs, **cells, "`export`": exported}


def other_commands(database: Path) -> dict[str, object]:
    verdicts = WORK / "verdicts.csv"
    with duckdb.connect(database) as connection:
        connection.execute(
            f"copy (select transaction_id from transactions limit 100) to '{verdicts}'"
        )
    commands: list[list[object]] = [
        ["check"],
        ["report", "--out", "report.html"],
        ["queue"],
        ["models"],
        ["monitor"],
        ["feedback", verdicts],
        ["threshold", 0.5],
        ["promote", 1],
    ]
    return {f"`{one[0]}`": run("fraudsql", *one, "--db", database) for one in commands}


def show(title: str, columns: dict[str, dict[str, object]]) -> None:
    names = next(iter(columns.values()))
    rows = ([name, *(column[name] for column in columns.values())] for name in names)
    report(title, ["", *columns], rows)


def main() -> None:
    interfaces, fits = {}, {}
    for shape, file in shapes().items():
        database = new_database()
        interfaces[shape], fits[shape] = training(file, database)
        interfaces[shape] |= scoring(file, WORK / "alone.duckdb") | other_commands(database)
    show("Time (in SQL), memory; time / peer", interfaces)
    show("Seconds of a fit with its folds / of the peer's one fit", fits)


if __name__ == "__main__":
    main()
