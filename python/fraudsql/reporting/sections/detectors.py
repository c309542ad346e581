"""The detectors side by side."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import (
    Block,
    Chart,
    Comparison,
    Figure,
    LeftOut,
    Legend,
    Panel,
    Table,
    panels,
)
from fraudsql.reporting.drawing import BLUE, GREY, ORANGE, SHARE, chart, colour, tips
from fraudsql.reporting.sections import confusion, fitting
from fraudsql.reporting.tables import Row, Tables
from fraudsql.reporting.wording import interval, percent, score

ROLES = {"Champion": BLUE, "Compared": ORANGE, "Others": GREY}


def blocks(tables: Tables) -> Iterator[Block]:
    if tables.is_judged:
        board = tables.rows("""
            select *, if(is_champion, 'Champion', 'Others') as role
            from leaderboard
            order by average_precision desc, detector""")
        yield _ranking(board)
        yield _leaderboard(board)
        yield from _curves(tables, board)
        yield _confusion(tables)
    else:
        yield LeftOut(
            "The leaderboard, the curves and the confusion matrices",
            "labels, with both classes in the test split",
        )
    yield from fitting.blocks(tables)


def _ranking(board: list[Row]) -> Figure:
    colours = {"Champion": BLUE, "Others": "#6b7683"}
    axis = "Average precision"
    base = chart(26 * len(board) + 10).encode(
        alt.Y("detector:N", title="Detector", sort=None).axis(grid=True),
        colour("role", colours),
        tooltip=tips(
            detector="Detector",
            average_precision="Average precision|.3f",
            average_precision_low="From|.3f",
            average_precision_high="To|.3f",
        ),
    )
    return Figure(
        "ranking",
        "Average precision at the real fraud rate, with 95% intervals",
        "It sums up a detector over all thresholds; 1 is perfect. The champion was chosen without"
        " these test rows, so it need not come first.",
        base.mark_rule(strokeWidth=2).encode(
            alt.X("average_precision_low:Q", title=axis).scale(domain=[0, 1]),
            alt.X2("average_precision_high:Q"),
        )
        + base.mark_circle(size=90, opacity=1).encode(alt.X("average_precision:Q", title=axis)),
        [Panel(board)],
        Legend("Detector", colours),
    )


def _leaderboard(board: list[Row]) -> Table:
    def cells(row: Row) -> Iterator[str]:
        yield row["detector"] + (" \N{BLACK STAR}" if row["is_champion"] else "")
        for name, style in [
            ("average_precision", score),
            ("recall", percent),
            ("precision", percent),
            ("f2", score),
        ]:
            yield f"{style(row[name])}\n{interval(row[f'{name}_low'], row[f'{name}_high'], style)}"
        yield percent(row["amount_recall"])
        yield score(row["roc_auc"])

    return Table(
        "leaderboard",
        "The leaderboard",
        "On the test rows, at each detector's own threshold and the real fraud rate, with 95%"
        " intervals. \N{BLACK STAR} marks the champion.",
        [
            "Detector",
            "Average precision",
            "Frauds caught",
            "Precision",
            "F2",
            "Money caught",
            "ROC AUC",
        ],
        [list(cells(row)) for row in board],
    )


def _curves(tables: Tables, board: list[Row]) -> Iterator[Block]:
    # Of each hundredth of recall, the points with the fewest and the most alerts.
    points = tables.rows("""
        select detector, tp + fp as alerts, round(recall, 4) as recall,
            round(real_precision, 4) as precision, false_positive_rate
        from curves
        where split = 'test'
        window band as (partition by detector, ceil(100 * curves.recall))
        qualify alerts in (min(alerts) over band, max(alerts) over band)
        order by detector, alerts""")
    champion = tables.champion["detector"]
    rivals = [row["detector"] for row in board if not row["is_champion"]]
    if rivals:
        yield Comparison(rivals)
    legend = Legend("Detector", dict(list(ROLES.items())[: len(board)]))
    recall = "Share of frauds caught (recall)"
    whole = alt.Scale(domain=[0, 1])
    yield Figure(
        "precision-recall",
        "Precision against recall",
        "On the test rows, at the real fraud rate. Higher is better.",
        _lines(
            champion,
            alt.X("recall:Q", title=recall, scale=whole).axis(format="%"),
            alt.Y("precision:Q", title="Share of alerts that are fraud", scale=whole).axis(
                format="%"
            ),
        ),
        [Panel(points)],
        legend,
        "half",
    )
    yield Figure(
        "roc",
        "ROC: frauds caught against false alarms",
        "The scale is stretched near 0, where a usable threshold lies.",
        _lines(
            champion,
            alt.X("false_positive_rate:Q", title="Share of authentic rows flagged")
            .scale(type="symlog", constant=1e-4, domain=[0, 1])
            .axis(values=[0, 0.001, 0.01, 0.1, 1], format=".1~%"),
            alt.Y("recall:Q", title=recall, scale=whole).axis(format="%"),
        ),
        [Panel(points)],
        legend,
        "half",
    )


def _lines(champion: str, x: alt.X, y: alt.Y) -> Chart:
    """Thirteen colours can't be told apart, so two detectors stand out from the rest."""
    base = (
        chart(280)
        .transform_calculate(
            role="datum.detector == champion ? 'Champion'"
            " : datum.detector == compared ? 'Compared' : 'Others'"
        )
        .encode(
            x,
            y,
            colour("role", ROLES),
            detail="detector:N",
            order="alerts:Q",
            tooltip=tips(
                detector="Detector",
                recall="Recall|.1%",
                precision="Precision|.1%",
                false_positive_rate=f"Authentic rows flagged|{SHARE}",
            ),
        )
    )
    others = base.transform_filter("datum.role == 'Others'").mark_line(strokeWidth=1, opacity=0.7)
    chosen = base.transform_filter("datum.role != 'Others'").mark_line(point="transparent")
    return (others + chosen).add_params(
        alt.param(name="champion", value=champion), alt.param(name="compared", value="")
    )


def _confusion(tables: Tables) -> Figure:
    cells = tables.rows(f"""
        select cells.*
        from ({confusion.CELLS}) as cells
        inner join leaderboard using (detector)
        where split = 'test'
        order by is_champion desc, average_precision desc, detector""")
    return Figure(
        "confusion",
        "Each detector's verdicts on the test rows",
        confusion.NOTE,
        confusion.matrix(),
        panels(cells, "detector"),
        panel_size="small",
    )
