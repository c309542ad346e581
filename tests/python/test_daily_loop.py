"""Runs the commands of docs/daily-loop.md, in order."""

import re
import shlex
from pathlib import Path

import duckdb
import pandas as pd
import yaml

from cards import between, payments
from fraudsql.cli import main
from fraudsql.project import Project

PAGE = Path(__file__).parents[2] / "docs" / "daily-loop.md"
ROWS = payments(cards=480)  # Enough cards that most have had no fraud.


def write_day(name, day):
    between(ROWS, day, day).assign(is_fraud=None).to_csv(f"days/{name}.csv", index=False)


def fill_in_verdicts():
    queue = pd.read_csv("verdicts.csv", dtype={"card": str})
    truth = queue["transaction_id"].map(ROWS.set_index("id")["is_fraud"])
    queue["verdict"] = truth.map({1: "fraud", 0: "authentic"})
    queue.to_csv("verdicts.csv", index=False)
    return set(queue["transaction_id"])


def test_the_walk_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FRAUDSQL_DB", raising=False)
    Path("days").mkdir()
    between(ROWS, 0, 76).to_csv("days/history.csv", index=False)
    write_day("monday", 77)
    write_day("tuesday", 78)
    charged_back = between(ROWS, 70, 70)["id"].iloc[0]
    Path("days/chargebacks.txt").write_text(f"id\n{charged_back}\n")

    blocks = re.findall(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)
    # The loop is the same for every detector, so the quickest stands in.
    for line in "".join(blocks).replace("boosting", "gaussian").splitlines():
        program, *arguments = shlex.split(line)
        if program == "dbt":
            write_day("wednesday", 79)
            *arguments, _, variables = arguments
            given = yaml.safe_load(variables).items()
            settings = {name.removeprefix("fraudsql_"): value for name, value in given}
            Project(Path("fraudsql.duckdb"), settings).dbt(*arguments)
        else:
            assert main(arguments) == 0, line
        if "--out verdicts.csv" in line:
            reviewed = fill_in_verdicts()

    monday = pd.read_csv("monday_scores.csv")
    assert list(monday["transaction_id"]) == list(between(ROWS, 77, 77)["id"])
    assert list(monday["reason_1"].notna()) == list(monday["is_flagged"])
    with duckdb.connect("fraudsql.duckdb", read_only=True) as connection:
        labels = connection.sql("from transactions").df().set_index("transaction_id")["is_fraud"]
        logged = connection.sql("select version, count(*) from decisions group by 1").fetchall()
        stored = connection.sql("select count(*) from history").fetchall()
    assert labels[charged_back] == 1
    assert reviewed
    assert set(labels[between(ROWS, 77, 78)["id"]].dropna().index) == reviewed
    assert dict(logged) == {1: len(between(ROWS, 77, 78)), 2: len(between(ROWS, 79, 79))}
    assert stored == [(len(ROWS),)]
