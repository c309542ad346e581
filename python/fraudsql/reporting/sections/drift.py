"""How far the data, the score and the alert rate have moved from training."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Chart, Figure, LeftOut, Legend, Note, Panel, grouped
from fraudsql.reporting.drawing import (
    BLUE,
    GREY,
    INK,
    MOST_PERIODS,
    ORANGE,
    SHARE,
    SHORT_NAME,
    chart,
    colour,
    periods,
    tips,
)
from fraudsql.reporting.live import Live
from fraudsql.reporting.tables import Row, Tables
from fraudsql.reporting.wording import day

SUBJECTS_SHOWN = 15
TRAINING = {"Holds training rows": GREY}


def in_the_log(tables: Tables, live: Live) -> Iterator[Block]:
    rows = _latest(
        tables,
        f"""
        select
            period_start as period, {day("period_start")} as start, false as is_training,
            kind, name, value, expected, psi, has_drifted
        from {live.drift}
        semi join {live.leading_versions} using (period_start, version)
        where kind <> 'precision'""",
    )
    if rows:
        yield _stability("live-drift", "Drift in use", "Column", rows, live.watch["drift_limit"])
        yield _alert_rate("live-alert-rate", "The model's alert rate in use", rows)


def in_the_study(tables: Tables) -> Iterator[Block]:
    rows = _latest(
        tables,
        """
        select
            period, coalesce(first_date::varchar, 'day ' || first_day) as start, is_training,
            kind, name, mean as value, training_mean as expected, psi, has_drifted
        from drift
        where first_day is not null""",
    )
    if len(grouped(rows, "start")) < 2:
        yield LeftOut("Drift", "a time column (--time) that spans two days or more")
        return
    limit = tables.dataset["drift_limit"]
    yield _stability("drift", "Drift within the training's table", "Feature", rows, limit)
    if tables.has_words and tables.rows("from features where family is not null limit 1"):
        yield Note(
            "A feature that looks back, such as the days since a card was first seen, moves while"
            " the table's first weeks fill its window. That alone is no change in the traffic."
        )
    yield _alert_rate("alert-rate", "The champion's alert rate within that table", rows)


def _latest(tables: Tables, measures: str) -> list[Row]:
    """The alert rate, the score, and then the rest from the one that moved most, each by period."""
    return tables.rows(f"""
        with latest as (
            from ({measures}) qualify dense_rank() over (order by period desc) <= {MOST_PERIODS}
        )
        select
            kind, start, is_training, value, expected, psi,
            dense_rank() over (order by period) as place,
            if(kind = 'score', '(the score)', name) as subject,
            if(has_drifted, 'Drifted', 'Steady') as verdict
        from latest
        order by
            kind = 'alert_rate' desc, kind = 'score' desc,
            max((has_drifted, psi)) over (partition by kind, name) desc, subject, period""")


def _stability(name: str, title: str, noun: str, rows: list[Row], limit: float) -> Figure:
    subjects = grouped([row for row in rows if row["kind"] != "alert_rate"], "subject")
    shown = [row for group in list(subjects.values())[:SUBJECTS_SHOWN] for row in group]
    x, base = _columns(rows), chart(20 * min(len(subjects), SUBJECTS_SHOWN) + 10)
    cells = base.encode(
        x,
        alt.Y("subject:N", title=noun, sort=None).axis(labelExpr=SHORT_NAME),
        tooltip=tips(
            subject=noun,
            start="From",
            psi="Stability index|.3f",
            value="Mean|,.4~r",
            expected="Mean in training|,.4~r",
            verdict="Verdict",
        ),
    )
    shades = cells.mark_rect(stroke="white", strokeWidth=0.5).encode(
        alt.Fill("psi:Q", title="Stability index")
        .scale(domain=[0, 2 * limit], clamp=True, range=["#f2f6fa", ORANGE], interpolate="lab")
        .legend(
            gradientLength=140, gradientThickness=8, values=[0, limit, 2 * limit], format=".3~g"
        )
    )
    dots = cells.mark_circle(
        color=INK, size=alt.ExprRef("datum.verdict == 'Drifted' ? 30 : 0"), opacity=1
    )
    note = (
        f"The population stability index says how far each {noun.lower()} has moved from training."
        f" A dot marks one above the limit of {limit:g}, by more than chance explains."
    )
    if len(subjects) > SUBJECTS_SHOWN:
        note += f" These are the {SUBJECTS_SHOWN} of {len(subjects)} that moved most."
    return Figure(
        name,
        title,
        note,
        shades + dots + _training_band(base, x),
        [Panel(shown)],
        _legend(rows, {"Drifted": INK}),
    )


def _alert_rate(name: str, title: str, rows: list[Row]) -> Figure:
    colours, share = {"Steady": BLUE, "Drifted": ORANGE}, "Share flagged"
    x, base = _columns(rows), chart(170)
    expected = base.mark_tick(color=INK, thickness=1.5).encode(x, alt.Y("expected:Q", title=share))
    seen = base.mark_circle(size=110, opacity=1).encode(
        x,
        alt.Y("value:Q", title=share).axis(format="~%"),
        colour("verdict", colours),
        tooltip=tips(
            start="From", value=f"{share}|{SHARE}", expected=f"Expected|{SHARE}", verdict="Verdict"
        ),
    )
    return Figure(
        name,
        title,
        "The line is the rate in training. Twice or half that is drift, unless chance explains it.",
        expected + seen + _training_band(base, x),
        [Panel([row for row in rows if row["kind"] == "alert_rate"])],
        _legend(rows, colours),
    )


def _columns(rows: list[Row]) -> alt.X:
    return periods(sorted(rows, key=lambda row: row["place"]))


def _training_band(base: Chart, x: alt.X) -> Chart:
    """A strip above the columns of the periods that hold training rows."""
    return (
        base.transform_filter("datum.is_training")
        .mark_rect(color=GREY)
        .encode(x, y=alt.value(-14), y2=alt.value(-7))
    )


def _legend(rows: list[Row], colours: dict[str, str]) -> Legend:
    return Legend("Period", colours | (TRAINING if any(row["is_training"] for row in rows) else {}))
