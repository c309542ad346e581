"""The colours and habits that the charts share."""

from collections.abc import Mapping

import altair as alt

from fraudsql.reporting.blocks import Chart, Legend, grouped
from fraudsql.reporting.tables import Row

# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREY, INK = "#0072b2", "#d55e00", "#a9b1ba", "#1c2530"
# More columns than this can't be told apart on a phone.
MOST_PERIODS = 26
SHARE = ".3~%"
SHORT_NUMBER = "format(datum.value, '~s')"
# Names such as card_count_1d and card_count_7d differ at the end, so the middle is cut.
SHORT_NAME = "truncate(datum.label, clamp(round(containerSize()[0] / 15), 22, 44), 'center')"

CONFIG = {
    "font": "system-ui, sans-serif",
    "background": "transparent",
    "padding": 2,
    "view": {"stroke": None},
    "axis": {
        "labelColor": "#4d5866",
        "labelFontSize": 11,
        "labelLimit": 300,
        "labelSeparation": 6,
        "titleColor": "#4d5866",
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "gridColor": "#e9ecf0",
        "domainColor": GREY,
        "tickColor": GREY,
    },
    "axisQuantitative": {"tickCount": 5},
    "legend": {"orient": "bottom", "titleFontWeight": "normal"},
    "mark": {"color": BLUE},
}


def chart(height: int = 220) -> Chart:
    """A chart as wide as its panel, of the rows that the page gives it."""
    return alt.Chart(alt.NamedData("rows"), width="container", height=height)


def class_colours(has_labels: bool) -> dict[str, str]:
    return {"Authentic": BLUE, "Fraud": ORANGE} if has_labels else {"All": BLUE}


def class_legend(has_labels: bool) -> Legend:
    return Legend("Class", class_colours(has_labels))


def periods(rows: list[Row], title: str = "Start of the period") -> alt.X:
    """A column for each `start`. A label too wide for its column is turned upright."""
    starts = list(grouped(rows, "start"))
    fits = f"width / {len(starts)} > 70"
    return (
        alt.X("start:O", title=title)
        .scale(domain=starts)
        .axis(
            labelAngle=alt.ExprRef(f"{fits} ? 0 : -90"),
            labelAlign=alt.ExprRef(f"{fits} ? 'center' : 'right'"),
            labelBaseline=alt.ExprRef(f"{fits} ? 'top' : 'middle'"),
            labelOverlap="greedy",
            labelSeparation=0,
        )
    )


def colour(field: str, colours: Mapping[str, str]) -> alt.Color:
    """The page prints the legend itself, where it can wrap on a narrow screen."""
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    return alt.Color(f"{field}:N", scale=scale, legend=None)


def tips(**fields: str) -> list[alt.Tooltip]:
    """A tooltip from `field="Title"` for text, or `field="Title|format"` for a number."""
    lines = []
    for field, description in fields.items():
        title, _, number_format = description.partition("|")
        lines.append(
            alt.Tooltip(f"{field}:Q", title=title, format=number_format)
            if number_format
            else alt.Tooltip(f"{field}:N", title=title)
        )
    return lines


def histogram(title: str, has_labels: bool, height: int) -> Chart:
    """Each class's shares in bins. The frauds' bars are narrower, so that both can be seen."""
    return (
        chart(height)
        .transform_calculate(
            inset="datum.kind == 'Fraud' ? (datum.bin_end - datum.bin_start) / 5 : 0",
            left="datum.bin_start + datum.inset",
            right="datum.bin_end - datum.inset",
        )
        .mark_rect(fillOpacity=alt.ExprRef("datum.kind == 'Authentic' ? 0.5 : 1"))
        .encode(
            alt.X("left:Q", title=title).scale(zero=False, nice=False).axis(grid=False),
            alt.X2("right:Q"),
            alt.Y("share:Q", title="Share of class" if has_labels else "Share").axis(format="~%"),
            alt.Y2(datum=0),
            colour("kind", class_colours(has_labels)),
            tooltip=tips(
                kind="Class", bin_start="From|,.4~r", bin_end="To|,.4~r", share="Share|.2%"
            ),
        )
    )
