"""How the detectors would have done week by week, and what rules would have added."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Legend, Table, grouped, panels, table
from fraudsql.reporting.drawing import BLUE, INK, ORANGE, chart, colour, periods, tips
from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import count, money

MEASURES = {"Frauds caught": BLUE, "Precision": ORANGE, "Average precision": INK}


def blocks(tables: Tables) -> Iterator[Block]:
    yield _backtest(tables)
    yield from _rules(tables)


def _backtest(tables: Tables) -> Block:
    # A rule ranks nothing, so its average precision would mislead.
    rows = tables.exists("backtest") and tables.rows("""
        select
            coalesce(first_date::varchar, 'day ' || first_day) as start,
            detector || if(is_rule, ' (a rule)', if(is_champion, ' (the champion)', '')) as name,
            measure, value, frauds, alerts
        from backtest
        unpivot (value for measure in (
            recall as "Frauds caught", precision as "Precision",
            average_precision as "Average precision"
        ))
        where not (is_rule and measure = 'Average precision')
        order by is_champion desc, is_rule, detector, period""")
    if not rows:
        needs = "--backtest, labels, and a time column (--time) that spans several weeks"
        return LeftOut("The backtest", needs)
    return Figure(
        "backtest",
        "The backtest: results period by period",
        "Each detector is fitted afresh before each period, on the labels known by then. Cards"
        " already known to be compromised are left out.",
        # Bars stand side by side, where lines with the same values would hide each other.
        chart(180)
        .mark_bar()
        .encode(
            periods(rows),
            alt.XOffset("measure:N").scale(domain=list(MEASURES)),
            alt.Y("value:Q", title="Result").scale(domain=[0, 1]).axis(format="%"),
            colour("measure", MEASURES),
            tooltip=tips(
                start="From",
                measure="Measure",
                value="Result|.1%",
                frauds="Frauds|,",
                alerts="Alerts|,",
            ),
        ),
        panels(rows, "name"),
        Legend("Measure", MEASURES),
        panel_size="medium" if len(grouped(rows, "name")) > 1 else "whole",
    )


def _rules(tables: Tables) -> Iterator[Table]:
    counts = "columns('^(alerts|frauds_caught|extra_.*)$')"
    backtested = f"""
        union all by name
        select rule_name, rule_condition, 'The backtest' as measured_on, sum({counts})
        from backtest
        inner join (select rule_name, rule_condition from rule_metrics) on detector = rule_name
        where is_rule
        group by all"""
    rows = tables.rows(
        f"""
        select rule_name, rule_condition, ? as measured_on, {counts} from rule_metrics
        {backtested * tables.exists("backtest")}
        order by rule_name, measured_on""",
        "The test rows" if tables.has_labels else "All rows",
    )
    if rows:
        yield table(
            "tried-rules",
            "What the training's rules would add",
            "Extra is what the champion doesn't flag. These rules were only measured, and decide"
            " nothing until `fraudsql rule add`.",
            [
                {
                    "Rule": f"{row['rule_name']}\n{row['rule_condition']}",
                    "On": row["measured_on"],
                    "Alerts": count(row["alerts"]),
                    "Frauds caught": count(row["frauds_caught"]) if tables.has_labels else None,
                    "Extra alerts": count(row["extra_alerts"]),
                    "Extra frauds": count(row["extra_frauds"]) if tables.has_labels else None,
                    "Extra money": money(row["extra_amount"]),
                }
                for row in rows
            ],
        )
