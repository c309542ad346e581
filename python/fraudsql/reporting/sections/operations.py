"""The champion at work: how it does over time, and how the data has moved since training."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Panel, grouped, panels
from fraudsql.reporting.drawing import BLUE, INK, ORANGE, SHARE, SHORT_NAME, chart, colour, tips
from fraudsql.reporting.tables import Row, Tables

DRIFTS_SHOWN = 15


def blocks(tables: Tables) -> Iterator[Block]:
    yield from _backtest(tables)
    yield from _drift(tables)


def _backtest(tables: Tables) -> Iterator[Block]:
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
        order by is_champion desc, is_rule, detector, period""")
    if not rows:
        needs = "--backtest, labels, and a time column (--time) that spans several weeks"
        yield LeftOut("The backtest", needs)
        return
    colours = {"Frauds caught": BLUE, "Precision": ORANGE, "Average precision": INK}
    yield Figure(
        "backtest",
        "The backtest: results period by period",
        "Each detector is fitted afresh before each period, on the labels known by then. Cards"
        " already known to be compromised are left out.",
        chart(180)
        .mark_line(point=alt.OverlayMarkDef(size=50))
        .encode(
            _periods(rows),
            alt.Y("value:Q", title="Result").scale(domain=[0, 1]).axis(format="%"),
            colour("measure", colours),
            tooltip=tips(
                start="From",
                measure="Measure",
                value="Result|.1%",
                frauds="Frauds|,",
                alerts="Alerts|,",
            ),
        ),
        panels(rows, "name"),
        colours,
        panel_size="large" if len(grouped(rows, "name")) > 1 else "whole",
    )


def _periods(rows: list[Row]) -> alt.X:
    return (
        alt.X("start:O", title="Start of the period")
        .scale(domain=list(grouped(rows, "start")))
        .axis(labelAngle=0, labelOverlap="greedy", labelFlush=True)
    )


def _drift(tables: Tables) -> Iterator[Block]:
    rows = tables.exists("drift") and tables.rows("""
        select
            coalesce(first_date::varchar, 'day ' || first_day) as start,
            kind,
            if(kind = 'feature', name, '(the score)') as subject,
            mean, training_mean, psi, has_drifted,
            if(has_drifted, 'Drifted', 'Steady') as verdict,
            max(psi) over (partition by kind, name) as largest
        from drift
        where first_day is not null
        order by kind desc, largest desc, subject, period""")
    if not rows or len(grouped(rows, "start")) < 2:
        yield LeftOut("Drift", "a time column (--time) that spans two days or more")
        return
    rates = [row for row in rows if row["kind"] == "alert_rate"]
    subjects = grouped([row for row in rows if row["kind"] != "alert_rate"], "subject")
    shown = list(subjects.values())[:DRIFTS_SHOWN]
    x = _periods(rates)

    cells = chart(20 * len(shown)).encode(
        x,
        alt.Y("subject:N", title="Feature", sort=None).axis(labelExpr=SHORT_NAME),
        tooltip=tips(
            subject="Feature",
            start="From",
            psi="Stability index|.3f",
            mean="Mean|,.4~r",
            training_mean="Mean in training|,.4~r",
            verdict="Verdict",
        ),
    )
    yield Figure(
        "drift",
        "Drift: how far the score and the features have moved from training",
        "The population stability index of those that moved most. A dot marks a move beyond the"
        " limit and beyond chance.",
        cells.mark_rect().encode(
            alt.Fill("psi:Q", title="Stability index")
            .scale(domain=[0, 0.5], clamp=True, range=["#f2f6fa", ORANGE], interpolate="lab")
            .legend(gradientLength=160, gradientThickness=8)
        )
        + cells.mark_circle(color=INK, size=alt.ExprRef("datum.has_drifted ? 24 : 0"), opacity=1),
        [Panel([row for group in shown for row in group])],
    )

    colours = {"Steady": BLUE, "Drifted": ORANGE}
    share = "Share flagged"
    yield Figure(
        "alert-rate",
        "The champion's alert rate in each period",
        "The dashed line is its rate in training.",
        chart(160)
        .mark_circle(size=70, opacity=1)
        .encode(
            x,
            alt.Y("mean:Q", title=share).axis(format="~%"),
            colour("verdict", colours),
            tooltip=tips(start="From", mean=f"{share}|{SHARE}", verdict="Verdict"),
        )
        + chart(160)
        .mark_rule(color=INK, strokeDash=[4, 3])
        .encode(alt.Y("max(training_mean):Q", title=share)),
        [Panel(rates)],
        colours,
    )
