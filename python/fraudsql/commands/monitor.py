"""Say how the logged decisions have turned out, and what has drifted; exit 1 on a problem.

examples:
  fraudsql monitor
  fraudsql monitor --json > monitor.json || mail -s 'fraud model' team < monitor.json
"""

import argparse
import json
from typing import Any

from fraudsql import monitoring, store
from fraudsql.paths import StrPath
from fraudsql.printing import table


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
        notes = monitoring.notes(macros, metrics)
    return {
        "metrics": metrics,
        "rules": rules,
        "drift": drift,
        "problems": [monitoring.problem(row) for row in drift if row["is_problem"]],
        "notes": notes,
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with every period")


def run(options: argparse.Namespace) -> int:
    found = monitor(db=options.db)
    print(json.dumps(found, indent=2, default=str) if options.json else _in_words(found))
    return int(bool(found["problems"]))


def _in_words(found: dict[str, Any]) -> str:
    periods = sorted({row["period_start"] for row in found["metrics"]})[-monitoring.SHOWN_PERIODS :]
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
