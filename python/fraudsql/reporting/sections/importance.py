"""Which features matter: to each detector's alerts, and among those that fraudsql could make."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Table, grouped, panels, table
from fraudsql.reporting.drawing import SHORT_NAME, chart, tips
from fraudsql.reporting.tables import CHAMPION_FIRST, Row, Tables
from fraudsql.reporting.wording import percent, sentence

FEATURES_SHOWN = 8


def blocks(tables: Tables) -> Iterator[Block]:
    rows = _weights(tables)
    if not rows:
        yield LeftOut("The features behind alerts", "a detector that flags some transactions")
    if champions := [row for row in rows if row["is_champion"]]:
        yield _in_words(champions)
    if tables.has_words:
        yield from _families(tables)
    if others := [row for row in rows if not row["is_champion"]]:
        yield _by_detector(others)


def _weights(tables: Tables) -> list[Row]:
    """`typical` is a feature's middle value in the alerts that it moves its usual way."""
    words = tables.macros.in_words("typical") if tables.has_words else "features.name"
    return tables.rows(f"""
        with sizes as (
            select
                detector, feature as name,
                sum(abs(share)) as size,
                count_if(rank = 1) as leads,
                sum(share) > 0 as raises,
                if(
                    raises,
                    quantile_disc(value, 0.5) filter (share > 0),
                    quantile_disc(value, 0.5) filter (share < 0)
                ) as typical
            from reasons
            where feature is not null
            group by detector, feature
        )
        select
            detector, is_champion, name as feature, {words} as words, raises,
            size / sum(size) over (partition by detector) as weight,
            leads / sum(leads) over (partition by detector) as leading
        from sizes
        inner join leaderboard using (detector)
        inner join features using (name)
        where size > 0
        qualify
            row_number() over (partition by detector order by size desc, name) <= {FEATURES_SHOWN}
        order by {CHAMPION_FIRST}, size desc, name""")


def _in_words(rows: list[Row]) -> Table:
    return table(
        "telling-features",
        f"What makes {rows[0]['detector']} raise an alert",
        "Each feature with its typical value in the strongest alerts. Its weight is how far it"
        " moves their scores, up or down, as a share of all features together. The last figure"
        " is the share of those alerts in which it is the first reason.",
        [
            {
                "In a typical alert": row["words"]
                + f"\n{row['feature']}" * (row["feature"] not in row["words"]),
                "Weight": percent(row["weight"]) + "\nlowers the score" * (not row["raises"]),
                "As first reason": percent(row["leading"]),
            }
            for row in rows
        ],
    )


def _families(tables: Tables) -> Iterator[Table]:
    rows = tables.rows("""
        select
            gains.family,
            count(*) as tried,
            count_if(is_kept) as kept,
            sum(gain) / sum(sum(gain)) over () as share,
            arg_max(replace(words, '{}', blank), gain) as best
        from feature_gains as gains
        left join (
            select
                name, words,
                case when unit = 'd' then 'N days' when unit in ('p', 'r') then 'N%' else 'N' end
                as blank
            from features
        ) using (name)
        where gain is not null
        group by gains.family
        order by share desc, gains.family""")
    if rows:
        yield table(
            "feature-families",
            "Which kinds of made feature help",
            "A short run of boosting tried every feature that fraudsql could make of this table."
            " The gain is how much each kind improved that run.",
            [
                {
                    "Kind": sentence(row["family"]),
                    "Share of the gain": percent(row["share"]),
                    "Kept": f"{row['kept']} of {row['tried']}",
                    "Its best feature": row["best"],
                }
                for row in rows
            ],
        )


def _by_detector(rows: list[Row]) -> Figure:
    return Figure(
        "importance",
        "The features behind the other detectors' alerts",
        f"At most {FEATURES_SHOWN} of each. Point at a bar, or tap it, for its words.",
        chart(150)
        .mark_bar()
        .encode(
            alt.X("weight:Q", title="Weight").axis(format="~%", tickCount=3),
            alt.Y("feature:N", title="Feature", sort=None).axis(ticks=False, labelExpr=SHORT_NAME),
            tooltip=tips(feature="Feature", words="Typically", weight="Weight|.1%"),
        ),
        panels(rows, "detector"),
        panel_size="medium" if len(grouped(rows, "detector")) > 2 else "large",
    )
