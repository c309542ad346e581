"""The champion at work: how the data has moved since training."""

from collections.abc import Iterator

import altair as alt

from fraudsql.report.blocks import Block, Figure, LeftOut, Panel, grouped
from fraudsql.report.drawing import BLUE, INK, ORANGE, SHARE, chart, colour, tips
from fraudsql.report.tables import Tables

DRIFTS_SHOWN = 15


def blocks(tables: Tables) -> Iterator[Block]:
    yield from _drift(tables)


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
    x = alt.X("start:O", title="Start of the period")
    x = x.scale(domain=[row["start"] for row in rates]).axis(labelAngle=0, labelOverlap="greedy")

    cells = chart(20 * len(shown)).encode(
        x,
        alt.Y("subject:N", title="Feature").scale(domain=[group[0]["subject"] for group in shown]),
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
        + cells.mark_circle(color=INK, size=20).encode(
            alt.Opacity("has_drifted:N", legend=None).scale(domain=[False, True], range=[0, 1])
        ),
        [Panel([row for group in shown for row in group])],
    )

    colours = {"Steady": BLUE, "Drifted": ORANGE}
    share = "Share flagged"
    yield Figure(
        "alert-rate",
        "The champion's alert rate in each period",
        "The dashed line is its rate in training.",
        chart(160)
        .mark_bar()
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
