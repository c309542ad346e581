"""The top of the review queue, with the reasons in words."""

from fraudsql.reporting.blocks import Block, LeftOut, table
from fraudsql.reporting.live import Live
from fraudsql.reporting.tables import Row, Tables
from fraudsql.reporting.wording import day, measure, money

CASES_SHOWN = 10

CASES = f"""
    from review_queue
    qualify day is not distinct from max(day) over ()
        and place <= {CASES_SHOWN}
        and row_number() over (
            partition by day, place order by decision <> 'allow' desc, score desc, transaction_id
        ) = 1"""

# The store explains no training row of a table without a past, but the study has its strongest.
STUDY_REASONS = """
    select
        transaction_id::varchar as transaction_id, score,
        string_agg(words, ' | ' order by rank) as reasons
    from reasons
    inner join reasons_alerts using (detector, transaction_id)
    where detector = ? and rank <= 3 and share > 0
    group by all"""


def block(tables: Tables, live: Live) -> Block:
    cases = tables.macros.work_table("cases", CASES)
    rows = tables.rows(
        f"""
        select
            {day("day")} as day, transaction_id,
            strftime(try_cast(time::varchar as timestamp), '%H:%M') as time,
            '•••• ' || right(card, 4) as card, merchant, amount, score, decision, rule, reasons
        from ({tables.macros.queue_with_details(cases)})
        order by place""",
        exact="amount",
    )
    if not rows:
        return LeftOut(
            "The review queue", "new or test rows on cards not yet known to be compromised"
        )
    if tables.has_words and not all(row["reasons"] for row in rows):
        _add_study_reasons(tables, live, rows)
    return table(
        "queue",
        "The top of the queue" + (f" on {rows[0]['day']}" if rows[0]["day"] else ""),
        "Each case is shown by its most suspicious transaction. `fraudsql queue --out verdicts.csv`"
        " writes all the day's cases, with room for verdicts."
        + " Nothing is logged yet, so these are from the training's table."
        * (not live.results),
        [
            {
                "Transaction": f"{row['transaction_id']}\n{row['time'] or ''}",
                "Card": row["card"],
                "Merchant": row["merchant"],
                "Amount": money(row["amount"]),
                "Decision": row["decision"]
                + (f"\nrule {row['rule']}" if row["rule"] else f"\nscore {measure(row['score'])}"),
                "Reasons": row["reasons"]
                and "\n".join(f"\N{BULLET} {words}" for words in row["reasons"].split(" | ")),
            }
            for row in rows
        ],
    )


def _add_study_reasons(tables: Tables, live: Live, rows: list[Row]) -> None:
    # A row that was scored later can share an id with a training row, so the scores must agree too.
    found = {
        (row["transaction_id"], row["score"]): row["reasons"]
        for row in tables.rows(STUDY_REASONS, live.model["detector"])
    }
    for row in rows:
        row["reasons"] = row["reasons"] or found.get((row["transaction_id"], row["score"]))
