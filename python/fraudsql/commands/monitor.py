"""Say how the logged decisions have turned out, and what has drifted; exit 1 on a problem.

examples:
  fraudsql monitor
  fraudsql monitor --json > monitor.json || mail -s 'fraud model' team < monitor.json
"""

import argparse
import json
from typing import Any

from fraudsql import store
from fraudsql.macros import Macros
from fraudsql.paths import StrPath
from fraudsql.printing import table

SHOWN_PERIODS = 8


def monitor(*, db: StrPath | None = None) -> dict[str, Any]:
    """How the live model is doing, as `monitor --json` prints it.

    `metrics` has the rows of `live_metrics`, `rules` those of `live_rules`, and `drift` those of
    `live_drift` that have drifted. `problems` says in words what needs attention now, and `notes`
    what could not be judged.
    """
    with store.opened(db) as macros:
        macros.saved_model()
        metrics = macros.fetch("from live_metrics")
        rules = macros.fetch("from live_rules")
        drift = macros.fetch("from live_drift where has_drifted")
        notes = _notes(macros, metrics)
    return {
        "metrics": metrics,
        "rules": rules,
        "drift": drift,
        "problems": [_problem(row) for row in drift if row["is_problem"]],
        "notes": notes,
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with every period")


def run(options: argparse.Namespace) -> int:
    found = monitor(db=options.db)
    print(json.dumps(found, indent=2, default=str) if options.json else _in_words(found))
    return int(bool(found["problems"]))


def _notes(macros: Macros, metrics: list[dict[str, Any]]) -> list[str]:
    if not metrics:
        return ["Nothing is logged yet. `fraudsql score` logs its decisions."]
    days = macros.watch_settings()["wait_days"]
    notes = [
        "A transaction counts as authentic until feedback says fraud."
        f" A period is mature {days:g} days after its end."
    ]
    judged = {row["period_start"] for row in metrics if row["frauds"] or row["reviewed_alerts"]}
    unjudged = {row["period_start"] for row in metrics if row["is_mature"]} - judged
    if not judged:
        notes.append("No alert or fraud has feedback yet, so precision says nothing.")
    elif unjudged:
        notes.append(
            "Precision says nothing where no alert or fraud has feedback, as in the period from"
            f" {max(unjudged)}."
        )
    unwatched = macros.fetch(f"""
        select distinct version from {macros.stored("policies")}
        anti join {macros.stored("baselines")} using (training)
        where version in ({", ".join(str(row["version"]) for row in metrics)})
        order by version""")
    return notes + [
        f"An earlier fraudsql saved version {row['version']}, so it can't be checked for drift."
        " Train again."
        for row in unwatched
    ]


def _problem(row: dict[str, Any]) -> str:
    start = f"version {row['version']}, period from {row['period_start']}:"
    if row["psi"] is None:
        what = "the alert rate" if row["kind"] == "alert_rate" else "precision"
        what += " among reviewed alerts" * (what == "precision" and not row["is_mature"])
        return f"{start} {what} is {row['value']:.2%}, where training gave {row['expected']:.2%}."
    what = "the score" if row["kind"] == "score" else f"the column {row['name']}"
    words = f"{start} {what} has drifted, with a stability index of {row['psi']:.2f}."
    if None in (row["value"], row["expected"]):
        return words
    return f"{words} Its mean is {row['value']:.4g}, and was {row['expected']:.4g} in training."


def _in_words(found: dict[str, Any]) -> str:
    periods = sorted({row["period_start"] for row in found["metrics"]})[-SHOWN_PERIODS:]
    parts = []
    for name, title, but in (
        ("metrics", "", ("detector", "tp")),
        ("rules", "What each rule adds:\n", ("is_mature",)),
        ("drift", "What has drifted:\n", ("detector", "has_drifted", "is_mature")),
    ):
        if rows := [row for row in found[name] if row["period_start"] in periods]:
            columns = [column for column in rows[0] if column not in but]
            cells = [[_cell(column, row[column]) for column in columns] for row in rows]
            parts.append(title + table(columns, cells))
    problems = [f"Problem: {problem}" for problem in found["problems"]]
    return "\n\n".join([*parts, "\n".join(found["notes"]), "\n".join(problems) or "No problem."])


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is not None and column.endswith("_amount"):
        return f"{value:,.2f}"
    return f"{value:.4g}" if value is not None and column in ("value", "expected") else value
