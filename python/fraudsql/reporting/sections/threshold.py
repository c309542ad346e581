"""What another threshold would mean for the live version, and the command that sets it."""

import shlex
from collections.abc import Iterator

import altair as alt

from fraudsql.paths import DEFAULT_DATABASE
from fraudsql.reporting.blocks import (
    Block,
    Chart,
    Figure,
    LeftOut,
    Legend,
    Panel,
    ThresholdControl,
    grouped,
)
from fraudsql.reporting.drawing import BLUE, ORANGE, SHARE, SHORT_NUMBER, chart, tips
from fraudsql.reporting.live import Live
from fraudsql.reporting.wording import count

READINGS = {
    "alerts_per_day": "alerts a day",
    "flagged": "of transactions flagged",
    "recall": "of frauds caught",
    "precision": "of alerts are frauds",
    "cost": "cost for 1,000 transactions",
}
LEGEND = Legend("Threshold", {"All": BLUE, "The chosen one": ORANGE})


def blocks(live: Live) -> Iterator[Block]:
    rows = live.thresholds
    if not rows:
        yield LeftOut(
            "This section", "a new training, since the live version kept no tuning scores"
        )
        return
    readings = {name: text for name, text in READINGS.items() if rows[-1][name] is not None}
    choices = grouped(rows, "detector")
    flags = ["--version", str(live.model["version"])]
    if str(live.database) != DEFAULT_DATABASE:
        flags += ["--db", str(live.database)]
    yield ThresholdControl(choices, readings, shlex.join(flags), _note(live, readings))

    if "recall" not in readings:
        return
    first = [Panel(choices[live.model["detector"]])]
    caught = _trade_off(alt.Y("recall:Q", title="Share of frauds caught").axis(format="%"), live)
    yield Figure(
        "threshold-recall", "Frauds caught against alerts", "", caught, first, LEGEND, "half"
    )
    if "cost" in readings:
        y = alt.Y("cost:Q", title="Cost for 1,000 (log scale)").scale(
            type="symlog", zero=False, nice=False
        )
        ticks = [digit * 10**power for power in range(10) for digit in (1, 2, 5)]
        cost = _trade_off(y.axis(values=ticks, tickCount=30, labelExpr=SHORT_NUMBER), live)
        yield Figure("threshold-cost", "Cost against alerts", "", cost, first, LEGEND, "half")
    else:
        yield LeftOut("The cost", "an amount column (--amount) in one currency, or --fraud-cost")


def _note(live: Live, readings: dict[str, str]) -> str:
    frauds = live.thresholds[0]["frauds"]
    note = (
        f"The command saves a copy of version {live.model['version']} with this threshold, which"
        " scores from then on. The figures are from the version's tuning rows"
        + (f" ({count(frauds)} frauds), at the real fraud rate." if frauds else ".")
    )
    if live.model["rules"]:
        note += " They leave out the rules."
    if "cost" in readings:
        policy = live.policy
        fee = f" and a fee of {policy['fraud_cost']:g}" if policy["fraud_cost"] else ""
        note += f" An alert costs {policy['review_cost']:g}, and a missed fraud its amount{fee}."
    if "alerts_per_day" in readings:
        note += (
            " For a budget that later trainings keep, run `fraudsql threshold --alerts-per-day N`."
        )
    return note


def _trade_off(y: alt.Y, live: Live) -> Chart:
    """The control replaces this chart's rows and moves its threshold."""
    has_days = live.thresholds[-1]["alerts_per_day"] is not None
    x = (
        alt.X("alerts_per_day:Q", title="Alerts a day (log scale)")
        .scale(type="symlog", nice=False)
        .axis(values=[0, *(10**power for power in range(10))], tickCount=11, labelExpr=SHORT_NUMBER)
        if has_days
        else alt.X("flagged:Q", title="Share of transactions flagged (log scale)")
        .scale(type="symlog", constant=1e-4, domain=[0, 1])
        .axis(values=[0, 0.001, 0.01, 0.1, 1], format=".1~%")
    )
    daily = tips(alerts_per_day="Alerts a day|,.1f") if has_days else []
    base = chart().encode(
        x, y, tooltip=[*daily, *tips(flagged=f"Flagged|{SHARE}", recall="Frauds caught|.1%")]
    )
    marker = base.transform_filter("datum.threshold == threshold").mark_point(
        shape="diamond", size=170, filled=True, color=ORANGE, opacity=1
    )
    return (base.mark_line(point="transparent").encode(order="flagged:Q") + marker).add_params(
        alt.param(name="threshold", value=live.model["threshold"])
    )
