"""The table itself: its classes, its activity over time and its amounts."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Chart, Figure, LeftOut, Panel, panels
from fraudsql.reporting.drawing import (
    ORANGE,
    SHARE,
    SHORT_NUMBER,
    chart,
    class_colours,
    class_legend,
    colour,
    histogram,
    tips,
)
from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import count

PERIODS = {60: "minute", 3600: "hour", 86400: "day", 604800: "week"}
# The axis of a log amount is labelled with the amounts themselves.
POWER_OF_TEN = "datum.value % 1 ? '' : format(pow(10, datum.value), datum.value > 3 ? '~s' : ',~r')"


def blocks(tables: Tables) -> Iterator[Block]:
    if tables.has_labels:
        yield _class_balance(tables)
    else:
        yield LeftOut("Class balance and fraud rates", "a label column (--label)")
    yield from _over_time(tables)
    yield from _by_hour(tables)
    yield from _amounts(tables)
    yield _violins(tables)


def _class_balance(tables: Tables) -> Figure:
    rows = tables.rows("""
        select split, kind, n, n / transactions as share,
            format('{:,} ({:.2f}%)', n, 100 * n / transactions) as label
        from class_balance unpivot (n for kind in (authentic as "Authentic", frauds as "Fraud"))
        where split is not null
        order by split, kind""")
    outside = tables.rows("select transactions from class_balance where split is null")
    colours = class_colours(True)
    base = chart(190).encode(
        # The scale stops short of the edge, which leaves room for the longest bar's label.
        alt.X("n:Q", title="Transactions")
        .scale(range=[0, alt.ExprRef("width - 120")])
        .axis(labelExpr=SHORT_NUMBER),
        alt.Y("split:N", title="Split").scale(domain=["train", "validation", "test"]),
        alt.YOffset("kind:N").scale(domain=list(colours)),
        tooltip=tips(split="Split", kind="Class", n="Transactions|,", share=f"Share|{SHARE}"),
    )
    return Figure(
        "class-balance",
        "Frauds and authentic transactions in each split",
        "Detectors learn from the train and validation rows, and are judged on the test rows."
        + (
            f" Another {count(outside[0]['transactions'])} rows are in no split." if outside else ""
        ),
        base.mark_bar().encode(colour("kind", colours))
        + base.mark_text(align="left", dx=4, color="black").encode(text="label:N"),
        [Panel(rows)],
        class_legend(True),
    )


def _over_time(tables: Tables) -> Iterator[Block]:
    rows = tables.rows("""
        select
            starts_at is not null as has_dates,
            period_seconds::bigint as period_seconds,
            coalesce(epoch_ms(starts_at), (start_seconds / 60)::bigint) as start,
            start + if(has_dates, period_seconds * 1000, period_seconds / 60)::bigint as finish,
            coalesce(
                left(starts_at::varchar, if(period_seconds < 86400, 16, 10)),
                format('hour {:g}', start_seconds / 3600)
            ) as label,
            transactions, frauds, fraud_rate
        from activity_over_time
        order by start_seconds""")
    if not rows:
        yield LeftOut("Activity over time and by hour", "a time column (--time)")
        return
    seconds = rows[0]["period_seconds"]
    period = PERIODS.get(seconds, f"{seconds // 604800} weeks")
    base = chart(180)
    if rows[0]["has_dates"]:
        x = alt.X("start:T", title="Date").scale(type="utc").axis(tickCount=5, grid=False)
    else:
        base = base.transform_calculate(start="datum.start / 60", finish="datum.finish / 60")
        x = alt.X("start:Q", title="Time, in hours").scale(zero=False, nice=False).axis(grid=False)
    yield from _activity(
        tables, "over-time", "over time", f"Each bar is one {period}.", base.encode(x), Panel(rows)
    )


def _by_hour(tables: Tables) -> Iterator[Block]:
    rows = tables.rows("""
        select
            hour + 0.05 as start,
            hour + 0.95 as finish,
            format('{:02d}:00', hour) as label,
            sum(transactions) as transactions,
            coalesce(sum(transactions * is_fraud), 0) as frauds,
            frauds / sum(transactions) filter (is_fraud is not null) as fraud_rate
        from activity_by_hour
        group by hour
        order by hour""")
    if rows:
        x = alt.X("start:Q", title="Hour of the day").scale(domain=[0, 24], nice=False)
        base = chart(180).encode(x.axis(values=list(range(0, 25, 6)), grid=False))
        yield from _activity(
            tables, "by-hour", "by hour of the day", "All days together.", base, Panel(rows)
        )


def _activity(
    tables: Tables, name: str, when: str, note: str, base: Chart, panel: Panel
) -> Iterator[Figure]:
    """A figure of transactions and, with labels, one of the fraud rate beside it."""
    frauds = tips(frauds="Frauds|,", fraud_rate=f"Fraud rate|{SHARE}") if tables.has_labels else []
    base = base.encode(
        alt.X2("finish"),
        alt.Y2(datum=0),
        tooltip=[*tips(label="From", transactions="Transactions|,"), *frauds],
    )
    volume = base.mark_rect().encode(alt.Y("transactions:Q", title="Transactions"))
    yield Figure(
        f"transactions-{name}", f"Transactions {when}", note, volume, [panel], width="half"
    )
    if tables.has_labels:
        rate = base.mark_rect(color=ORANGE).encode(
            alt.Y("fraud_rate:Q", title="Share that is fraud").axis(format="~%")
        )
        yield Figure(f"fraud-rate-{name}", f"Fraud rate {when}", note, rate, [panel], width="half")


def _amounts(tables: Tables) -> Iterator[Block]:
    query = f"""
        select {tables.class_name} as kind, bin_start, bin_end, share
        from amount_histogram
        where scale = ? and kind is not null
        order by kind, bin_start"""
    for scale, title, note, axis in [
        ("amount", "The amount, as it is", "Equal bins from the least to the most.", "Amount"),
        (
            "log_amount",
            "The amount after the log",
            "The form that the detectors see.",
            "log\N{SUBSCRIPT ONE}\N{SUBSCRIPT ZERO}(|amount| + 0.001)",
        ),
    ]:
        rows = tables.rows(query, scale)
        if not rows:
            yield LeftOut("The distribution of amounts", "an amount column (--amount)")
            return
        drawn = histogram(axis, tables.has_labels, 180)
        legend = class_legend(tables.has_labels)
        yield Figure(scale.replace("_", "-"), title, note, drawn, [Panel(rows)], legend, "half")


def _violins(tables: Tables) -> Block:
    rows = tables.rows(f"""
        select
            if(hour < 12, 'Hours 0 to 11', 'Hours 12 to 23') as half,
            hour,
            {tables.class_name} as kind,
            transactions,
            round(log_amount, 3) as log_amount,
            round(0.46 * density / max(density) over (partition by hour, is_fraud), 3) as width
        from amount_densities
        where kind is not null
        order by hour, kind, log_amount""")
    if not rows:
        return LeftOut("The amount by hour", "a time and an amount column (--time, --amount)")
    colours = class_colours(tables.has_labels)
    violins = (
        chart(260)
        .transform_calculate(
            left="datum.hour - (datum.kind == 'Fraud' ? 0 : datum.width)",
            right="datum.hour + (datum.kind == 'Authentic' ? 0 : datum.width)",
        )
        .mark_area(orient="horizontal", interpolate="monotone", opacity=0.85)
        .encode(
            alt.X("left:Q", title="Hour of the day")
            .scale(zero=False, nice=False)
            .axis(tickCount=12, format="d", grid=False),
            alt.X2("right:Q"),
            alt.Y("log_amount:Q", title="Amount (log scale)")
            .scale(zero=False, nice=False)
            .axis(tickMinStep=1, tickCount=8, labelExpr=POWER_OF_TEN),
            colour("kind", colours),
            detail="hour:N",
            tooltip=tips(hour="Hour|d", kind="Class", transactions="Transactions|,"),
        )
    )
    return Figure(
        "violins",
        "The amount by hour" + (" and class" if tables.has_labels else ""),
        "A shape is wide where amounts are common. All are equally wide at their widest, however"
        " few transactions they stand for.",
        violins,
        panels(rows, "half"),
        class_legend(tables.has_labels),
        panel_size="large",
    )
