"""The features: how each differs between the classes, and how they move together."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Panel, grouped, panels
from fraudsql.reporting.drawing import (
    BLUE,
    ORANGE,
    SHORT_NAME,
    chart,
    class_colours,
    class_legend,
    colour,
    histogram,
    tips,
)
from fraudsql.reporting.tables import Row, Tables

# Each is a chart of its own, and hundreds would keep the reader waiting.
MOST_FEATURES = 120


def blocks(tables: Tables) -> Iterator[Block]:
    yield from _distributions(tables)
    yield _correlations(tables)


def _distributions(tables: Tables) -> Iterator[Figure]:
    features = tables.rows("""
        select
            position, name, rank, separation,
            name in (select feature from gaussian_parameters) as is_chosen,
            name in (
                select name from feature_distributions
                group by name
                having bool_and(bin_start in (-0.5, 0.5) and bin_end = bin_start + 1)
            ) as is_yes_or_no,
            concat(rank || '. ', name) as title
        from features
        left join feature_ranking using (name)
        where name in (select name from feature_distributions)
        order by rank nulls last, position""")
    shown = [f for place, f in enumerate(features) if place < MOST_FEATURES or f["is_chosen"]]
    bins = grouped(
        tables.rows(
            f"""
            select position, {tables.class_name} as kind, bin_start, bin_end, share
            from feature_distributions
            inner join features using (name)
            where list_contains(?, position)
            order by kind, bin_start""",
            [feature["position"] for feature in shown],
        ),
        "position",
    )
    note = "From a sample of the train and validation rows. The outer bins hold all beyond them."
    if tables.has_labels:
        note = (
            "Separation is 0 where the classes look alike and 1 where they don't overlap."
            f" \N{BLACK STAR} marks the Gaussian detector's features. {note}"
        )
    if len(shown) < len(features):
        note += f" These are {len(shown)} of {len(features)}; feature_distributions has them all."
    histograms = [
        Panel(
            bins[f["position"]],
            f["title"],
            f"separation {f['separation']:.2f}" if f["rank"] else "",
            "\N{BLACK STAR} chosen" if f["is_chosen"] else "",
        )
        for f in shown
        if not f["is_yes_or_no"]
    ]
    if histograms:
        yield Figure(
            "feature-distributions",
            "Each feature by class, from the most telling to the least"
            if tables.has_labels
            else "The distribution of each feature",
            note,
            histogram("Value", tables.has_labels, 85).configure_axisQuantitative(tickCount=3),
            histograms,
            class_legend(tables.has_labels),
            panel_size="small",
        )
    if answers := [
        {
            "feature": f["title"] + " \N{BLACK STAR}" * f["is_chosen"],
            "kind": kind,
            "share": next((row["share"] for row in rows if row["bin_start"] > 0), 0),
        }
        for f in shown
        if f["is_yes_or_no"]
        for kind, rows in grouped(bins[f["position"]], "kind").items()
    ]:
        yield _yes_or_no(answers, tables.has_labels)


def _yes_or_no(rows: list[Row], has_labels: bool) -> Figure:
    colours = class_colours(has_labels)
    return Figure(
        "yes-or-no",
        "Yes-or-no features: how often each is yes",
        "From the same sample. A count that is nearly always 0 or 1 is yes from 1 on.",
        chart(28 * len(grouped(rows, "feature")) + 10)
        .mark_bar()
        .encode(
            alt.X("share:Q", title="Share that is yes").axis(format="~%", tickCount=4),
            alt.Y("feature:N", title="Feature", sort=None).axis(ticks=False, labelExpr=SHORT_NAME),
            alt.YOffset("kind:N").scale(domain=list(colours)),
            colour("kind", colours),
            tooltip=tips(feature="Feature", kind="Class", share="Yes|.1%"),
        ),
        [Panel(rows)],
        class_legend(has_labels),
    )


def _correlations(tables: Tables) -> Block:
    # Every pair gets a cell, so that the classes' pictures line up.
    rows = tables.rows(f"""
        with
            shown as (select * from features semi join feature_correlations using (name)),
            classes as (select distinct is_fraud from feature_correlations),
            cells as (
                select is_fraud, one.name, other.name as other_name,
                    one.position, other.position as other_position
                from classes, shown as one, shown as other
            )
        select {tables.class_name} as kind, name, other_name, round(correlation, 3) as correlation
        from cells
        left join feature_correlations using (is_fraud, name, other_name)
        order by kind, position, other_position""")
    size = len(grouped(rows, "name"))
    if size < 2:
        return LeftOut("Correlations", "two features or more")
    labels = alt.Axis(
        labelOverlap="greedy",
        labelSeparation=0,
        labelExpr=SHORT_NAME,
        labelFontSize=9 if size > 15 else 11,
        ticks=False,
    )
    heatmap = (
        chart(max(150, min(12 * size + 60, 36 * size)))
        .mark_rect()
        .encode(
            alt.X("other_name:N", title="Feature", sort=None, axis=labels),
            alt.Y("name:N", title="Feature", sort=None, axis=labels),
            alt.Color("correlation:Q", title="Correlation")
            .scale(domain=[-1, 0, 1], range=[BLUE, "#f7f7f7", ORANGE], interpolate="lab")
            .legend(gradientLength=160, gradientThickness=8),
            tooltip=tips(name="Feature", other_name="With", correlation="Correlation|.2f"),
        )
    )
    return Figure(
        "correlations",
        "Correlations between features" + (", by class" if tables.has_labels else ""),
        f"Pearson's r for {size} features, on the same sample. A constant feature is blank.",
        heatmap,
        panels(rows, "kind") if tables.has_labels else [Panel(rows)],
        panel_size="large",
    )
