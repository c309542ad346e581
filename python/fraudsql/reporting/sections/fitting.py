"""Inside the detectors: their probabilities and their penalties."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Legend, panels
from fraudsql.reporting.drawing import BLUE, GREY, ORANGE, SHARE, chart, tips
from fraudsql.reporting.tables import CHAMPION_FIRST, Tables


def blocks(tables: Tables) -> Iterator[Block]:
    yield _calibration(tables)
    yield _grid_search(tables)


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
        Legend("Result", {"One fold": GREY, "Mean": BLUE, "The best": ORANGE}),
        panel_size="medium",
    )
