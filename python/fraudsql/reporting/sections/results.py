"""How the logged decisions have turned out, and what the rules added to them."""

from collections.abc import Iterator

import altair as alt

from fraudsql import monitoring
from fraudsql.reporting.blocks import Block, Figure, LeftOut, Legend, Panel, Table, table
from fraudsql.reporting.drawing import (
    BLUE,
    GREY,
    INK,
    MOST_PERIODS,
    ORANGE,
    chart,
    colour,
    periods,
    tips,
)
from fraudsql.reporting.live import Live
from fraudsql.reporting.tables import Row, Tables
from fraudsql.reporting.wording import count, day, money, percent


def blocks(tables: Tables, live: Live) -> Iterator[Block]:
    if live.results:
        yield from _charts(tables, live)
        yield _by_period(tables, live)
    else:
        yield LeftOut("Results and drift in use", "logged decisions, which `fraudsql score` makes")
    yield from _rules(tables, live)


def _is_recent(live: Live, most: int) -> str:
    return f"""period_start in (
        select distinct period_start from {live.metrics} order by period_start desc limit {most}
    )"""


def _charts(tables: Tables, live: Live) -> Iterator[Figure]:
    rows = tables.rows(f"""
        select
            {day("period_start")} as start, version, frauds, alerts, tp,
            reviewed_alerts - tp as cleared, alerts - reviewed_alerts as open,
            frauds - tp as missed, if(is_mature, 'Mature', 'Still arriving') as labels
        from {live.metrics}
        semi join {live.leading_versions} using (period_start, version)
        where {_is_recent(live, MOST_PERIODS)}
        order by period_start""")
    yield _stacks(
        rows,
        live,
        "Alerts",
        {"tp": ("Fraud", ORANGE), "cleared": ("Authentic", BLUE), "open": ("None", GREY)},
        "Verdict",
    )
    if any(row["frauds"] for row in rows):
        parts = {"tp": ("Caught", ORANGE), "missed": ("Missed", INK)}
        yield _stacks(rows, live, "Reported frauds", parts, "Outcome")


def _stacks(
    rows: list[Row], live: Live, counted: str, parts: dict[str, tuple[str, str]], legend: str
) -> Figure:
    """`parts` has the name and the colour of each column, from the foot of a bar to its top."""
    colours = dict(parts.values())
    pieces = [
        {**row, "part": name, "place": place, "size": row[column]}
        for row in rows
        for place, (column, (name, _)) in enumerate(parts.items())
    ]
    return Figure(
        "live-" + counted.split()[-1].lower(),
        f"{counted} in each {live.period}",
        "A bar is pale while its labels are still arriving.",
        chart(190)
        .mark_bar(fillOpacity=alt.ExprRef("datum.labels == 'Mature' ? 1 : 0.5"))
        .encode(
            periods(rows, f"Start of the {live.period}"),
            alt.Y("size:Q", title=counted).axis(tickMinStep=1),
            colour("part", colours),
            order="place:Q",
            tooltip=tips(
                start="From", version="Version", part=legend, size=f"{counted}|,", labels="Labels"
            ),
        ),
        [Panel(pieces)],
        Legend(legend, colours),
        "half",
    )


def _by_period(tables: Tables, live: Live) -> Table:
    rows = tables.rows(f"""
        select {day("period_start")} as start, *
        from {live.metrics}
        where {_is_recent(live, monitoring.SHOWN_PERIODS)}
        order by period_start desc, version desc""")
    # Without any feedback, these columns would read as a model that catches nothing.
    is_judged = any(row["frauds"] or row["reviewed_alerts"] for row in rows)
    return table(
        "live-results",
        f"The latest {live.period}s",
        " ".join(monitoring.notes(tables.macros, live.results))
        + " Until a period is mature, precision reads low and the share caught high." * is_judged,
        [
            {
                "From": f"{row['start']}\nversion {row['version']}"
                + ", not yet mature" * (not row["is_mature"]),
                "Transactions": count(row["transactions"]),
                "Alerts": count(row["alerts"])
                + f"\n{row['blocks']:,} blocked" * (row["blocks"] > 0),
                **(_outcomes(row) if is_judged else {}),
            }
            for row in rows
        ],
    )


def _outcomes(row: Row) -> dict[str, str | None]:
    return {
        "Precision": percent(row["precision"]),
        "Frauds caught": f"{percent(row['recall'])}\n{row['tp']:,} of {row['frauds']:,}",
        "Money caught": money(row["caught_amount"]),
        "Money missed": money(row["missed_amount"]),
    }


def _rules(tables: Tables, live: Live) -> Iterator[Table]:
    rows = tables.rows(f"""
        with totals as (
            select
                rule as name, decision as action, version,
                sum(columns('^transactions$|_alerts$|_frauds$|_amount$'))
            from live_rules
            where {_is_recent(live, monitoring.SHOWN_PERIODS)}
            group by all
        )
        select
            *,
            nullif(concat_ws(' and ', list_column || ' is on its list', condition), '') as test
        from (select name, action, precedence, condition, list_column from active_rules)
        full join totals using (name, action)
        order by precedence nulls last, name, version desc""")
    if rows:
        yield table(
            "live-rules",
            "What each rule adds",
            f"Beside the model's own alerts, in the last {monitoring.SHOWN_PERIODS} {live.period}s"
            " of the log. The money is that of the frauds which the rule caught or let through.",
            [_rule(row) for row in rows],
        )


def _rule(row: Row) -> dict[str, str | None]:
    def some(column: str, is_allowing: bool) -> str | None:
        applies = row["version"] and (row["action"] == "allow") == is_allowing
        return count(row[column]) if applies else None

    return {
        "Rule": f"{row['name']}: {row['action']}\n{row['test'] or 'no longer in force'}",
        "Rows decided": count(row["transactions"] or 0)
        + (f"\nunder version {row['version']}" if row["version"] else ""),
        "Extra alerts": some("extra_alerts", False),
        "Extra frauds caught": some("extra_frauds", False),
        "Alerts spared": some("spared_alerts", True),
        "Frauds let through": some("missed_frauds", True),
        "Money": money(row["fraud_amount"]),
    }
