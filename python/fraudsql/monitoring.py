"""What the live views say, in words."""

from typing import Any

from fraudsql.macros import Macros

SHOWN_PERIODS = 8


def notes(macros: Macros, metrics: list[dict[str, Any]]) -> list[str]:
    """How to read these rows of `live_metrics`, and what could not be judged."""
    if not metrics:
        return ["Nothing is logged yet. `fraudsql score` logs its decisions."]
    days = macros.watch_settings()["wait_days"]
    lines = [
        "A transaction counts as authentic until feedback says fraud."
        f" A period is mature {days:g} days after its end."
    ]
    judged = {row["period_start"] for row in metrics if row["frauds"] or row["reviewed_alerts"]}
    unjudged = {row["period_start"] for row in metrics if row["is_mature"]} - judged
    if not judged:
        lines.append("No alert or fraud has feedback yet, so precision says nothing.")
    elif unjudged:
        lines.append(
            "Precision says nothing where no alert or fraud has feedback, as in the period from"
            f" {max(unjudged)}."
        )
    unwatched = macros.fetch(f"""
        select distinct version from {macros.stored("policies")}
        anti join {macros.stored("baselines")} using (training)
        where version in ({", ".join(str(row["version"]) for row in metrics)})
        order by version""")
    return lines + [
        f"An earlier fraudsql saved version {row['version']}, so it can't be checked for drift."
        " Train again."
        for row in unwatched
    ]


def problem(row: dict[str, Any]) -> str:
    """A row of `live_drift` that has drifted."""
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
