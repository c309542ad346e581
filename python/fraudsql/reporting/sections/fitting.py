"""Inside the detectors: their probabilities, their penalties and the features they lean on."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, panels
from fraudsql.reporting.drawing import BLUE, GREY, ORANGE, SHARE, SHORT_NAME, chart, tips
from fraudsql.reporting.tables import Tables

CHAMPION_FIRST = "is_champion desc, leaderboard.average_precision desc, detector"
FEATURES_SHOWN = 8


def blocks(tables: Tables) -> Iterator[Block]:
    yield _calibration(tables)
    yield _grid_search(tables)
    yield _importance(tables)


def _calibration(tables: Tables) -> Block:
    rows = tables.rows(f"""
        select detector, predicted_rate, observed_rate, transactions, frauds
        from calibration
        inner join leaderboard using (detector)
        where split = 'test' and observed_rate is not null
        order by {CHAMPION_FIRST}, predicted_rate""")
    if not rows:
        return LeftOut("Calibration", "labels and a detector of probabilities, such as logistic")
    # Nearly a log scale, but with a place for a band that holds no fraud.
    scale = alt.Scale(type="symlog", constant=1e-5, domain=[0, 1])
    axis = alt.Axis(values=[0, 1e-4, 1e-2, 1], format=".2~%")
    base = chart(140)
    diagonal = base.transform_aggregate(bands="count()").mark_rule(color=GREY, strokeDash=[4, 3])
    return Figure(
        "calibration",
        "Calibration: predicted against observed fraud rates",
        "Test rows in bands of score, at the real fraud rate. On the dashed line, a score of 1%"
        " means that 1% of such rows are frauds.",
        diagonal.encode(alt.X(datum=0), alt.Y(datum=0), alt.X2(datum=1), alt.Y2(datum=1))
        + base.mark_line(point=True).encode(
            alt.X("predicted_rate:Q", title="Predicted", scale=scale, axis=axis),
            alt.Y("observed_rate:Q", title="Observed", scale=scale, axis=axis),
            tooltip=tips(
                predicted_rate=f"Predicted|{SHARE}",
                observed_rate=f"Observed|{SHARE}",
                transactions="Transactions|,",
                frauds="Frauds|,",
            ),
        ),
        panels(rows, "detector"),
        panel_size="small",
    )


def _grid_search(tables: Tables) -> Block:
    rows = tables.exists("grid_search") and tables.rows(
        "select * from grid_search order by detector, penalty, fold"
    )
    if not rows:
        return LeftOut("The grid search", "a detector that tries several penalties")
    base = chart(150).encode(
        alt.X("penalty:Q", title="Penalty (log scale)")
        .scale(type="log", padding=12)
        .axis(format="~g", grid=False),
        tooltip=tips(
            penalty="Penalty|~g",
            fold="Fold|d",
            average_precision="On this fold|.3f",
            mean_average_precision="Mean|.3f",
        ),
    )
    mean = alt.Y("mean_average_precision:Q", title="Average precision").scale(zero=False, padding=8)
    return Figure(
        "grid-search",
        "The grid search: average precision for each penalty",
        "Each penalty is judged on folds that its fit left out, and the best mean wins.",
        base.mark_circle(color=GREY, opacity=1).encode(alt.Y("average_precision:Q"))
        + base.mark_line().encode(mean)
        + base.transform_filter("datum.is_best")
        .mark_point(shape="diamond", size=150, filled=True, color=ORANGE, opacity=1)
        .encode(mean),
        panels(rows, "detector"),
        {"One fold": GREY, "Mean": BLUE, "The best": ORANGE},
        panel_size="medium",
    )


def _importance(tables: Tables) -> Block:
    rows = tables.exists("reasons") and tables.rows(f"""
        with sizes as (
            select detector, feature, sum(abs(share)) as size
            from reasons
            where feature is not null
            group by detector, feature
        )
        select detector, feature, size / sum(size) over (partition by detector) as weight
        from sizes
        inner join leaderboard using (detector)
        where size > 0
        qualify
            row_number() over (partition by detector order by size desc, feature)
            <= {FEATURES_SHOWN}
        order by {CHAMPION_FIRST}, size desc, feature""")
    if not rows:
        return LeftOut("Which features matter", "a detector that flags some transactions")
    return Figure(
        "importance",
        "Which features matter to each detector",
        "How far each feature moves the scores of the detector's strongest alerts, up or down, as"
        f" a share of all features together. At most {FEATURES_SHOWN} are shown.",
        chart(130)
        .mark_bar()
        .encode(
            alt.X("weight:Q", title="Share of the movement").axis(format="~%", tickCount=3),
            alt.Y("feature:N", title="Feature", sort=None).axis(ticks=False, labelExpr=SHORT_NAME),
            tooltip=tips(feature="Feature", weight="Share|.1%"),
        ),
        panels(rows, "detector"),
        panel_size="medium",
    )
