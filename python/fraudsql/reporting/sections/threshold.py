"""What another threshold would mean in alerts, frauds caught and cost."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import (
    Block,
    Chart,
    Figure,
    LeftOut,
    Panel,
    ThresholdControl,
    grouped,
)
from fraudsql.reporting.drawing import BLUE, ORANGE, SHORT_NUMBER, chart, tips
from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import count

READINGS = {
    "alerts": "alerts",
    "alerts_per_day": "alerts a day",
    "frauds_caught": "frauds caught",
    "recall": "of all frauds",
    "precision": "of alerts are frauds",
    "cost": "cost",
}

ROUND_NUMBERS = [digit * 10**power for power in range(10) for digit in (1, 3)]

# threshold_choices is a selection, so each detector's own threshold is added from `metrics`.
# A threshold travels as text, which keeps the digits that tell two close scores apart.
CHOICES = """
    with
        rates as (
            select
                detector,
                max(alerts_per_day) / max(alerts) as per_day,
                max(review_cost) as review_cost,
                arg_min(cost - coalesce(missed_amount, 0), alerts) / max(frauds_missed)
                as fraud_cost
            from threshold_choices
            group by detector
        ),
        weights as (select max(authentic_weight) as weight from score_steps where split = 'test'),
        own as (
            select
                detector, threshold, tp as frauds_caught, recall, real_precision as precision,
                tp + fp * weight as alerts,
                alerts * per_day as alerts_per_day,
                alerts * review_cost + fn * fraud_cost + coalesce(missed_amount, 0) as cost,
                true as is_own
            from metrics
            inner join rates using (detector)
            cross join weights
            where split = 'test'
        ),
        choices as (
            select * from own
            union all by name
            select other.*, false as is_own
            from threshold_choices as other
            inner join own using (detector)
            where abs(other.alerts - own.alerts) > 1e-6
        )
    select
        detector, format('{:.8e}', choices.threshold) as threshold, alerts,
        alerts_per_day, frauds_caught, choices.recall,
        choices.precision, cost, is_own,
        row_number() over (partition by detector order by alerts) - 1 as step
    from choices
    inner join leaderboard using (detector)
    order by is_champion desc, average_precision desc, detector, step"""


def blocks(tables: Tables) -> Iterator[Block]:
    rows = tables.is_judged and tables.exists("threshold_choices") and tables.rows(CHOICES)
    if not rows:
        yield LeftOut("This section", "labels, with both classes in the test split")
        return
    readings = {name: text for name, text in READINGS.items() if rows[-1][name] is not None}
    (costs,) = tables.rows("select max(review_cost) as review from threshold_choices")
    note = (
        f"For real traffic that holds as many frauds as the test rows"
        f" ({count(tables.champion['test_frauds'])})."
    )
    if "cost" in readings:
        note += (
            f" The cost is {costs['review']:g} for each alert, plus the amount of each missed"
            " fraud and any fixed cost that was set for one."
        )
    note += " A threshold picked here has seen the test rows, so expect a little less of it."
    choices = grouped(rows, "detector")
    yield ThresholdControl(choices, readings, note)

    first = [Panel(choices[rows[0]["detector"]])]
    legend = {"All thresholds": BLUE, "The slider's": ORANGE}
    caught = _trade_off(alt.Y("recall:Q", title="Share of frauds caught").axis(format="%"))
    title = "Frauds caught against alerts"
    yield Figure("threshold-recall", title, "", caught, first, legend, "half")
    if "cost" in readings:
        cost = _trade_off(
            alt.Y("cost:Q", title="Cost (log scale)")
            .scale(type="symlog", zero=False, nice=False)
            .axis(values=ROUND_NUMBERS, tickCount=30, labelExpr=SHORT_NUMBER)
        )
        yield Figure("threshold-cost", "Cost against alerts", "", cost, first, legend, "half")
    else:
        yield LeftOut("The cost", "an amount column (--amount) or --fraud-cost")


def _trade_off(y: alt.Y) -> Chart:
    """The control replaces this chart's rows and moves its step."""
    base = chart().encode(
        alt.X("alerts:Q", title="Alerts (log scale)")
        .scale(type="symlog", nice=False)
        .axis(
            values=[0, *(10**power for power in range(1, 10))], tickCount=10, labelExpr=SHORT_NUMBER
        ),
        y,
        tooltip=tips(
            threshold="Threshold|.6~g", alerts="Alerts|,.0f", frauds_caught="Frauds caught|,"
        ),
    )
    marker = base.transform_filter("datum.step == step").mark_point(
        shape="diamond", size=170, filled=True, color=ORANGE, opacity=1
    )
    return (base.mark_line(point="transparent") + marker).add_params(
        alt.param(name="step", value=0)
    )
