"""The top of the review queue, with the champion's reasons."""

from fraudsql.reporting.blocks import Block, LeftOut, Table, grouped
from fraudsql.reporting.tables import Row, Tables
from fraudsql.reporting.wording import NO_VALUE, measure

CASES_SHOWN, REASONS_SHOWN = 10, 3

# A row that was scored later can share an id with a training row, so the scores must agree too.
CASES = f"""
    with
        cases as (
            select * from review_queue
            qualify day is not distinct from max(day) over ()
                and place <= {CASES_SHOWN}
                and row_number() over (partition by day, place order by score desc, transaction_id)
                = 1
        ),
        explained as (
            select transaction_id::varchar as transaction_id, score, rank, feature, value,
                usual_value
            from reasons
            inner join reasons_alerts using (detector, transaction_id)
            where detector = ? and rank <= {REASONS_SHOWN} and share > 0
        )
    select
        if(typeof(day) = 'DATE', '', 'day ') || day as day, place,
        cases.transaction_id, '•••• ' || right(card, 4) as card,
        format('{{:,.2f}}', amount) as amount, cases.score, decision, feature, value, usual_value
    from cases
    left join explained
        on cases.transaction_id = explained.transaction_id
        and abs(cases.score - explained.score) <= 1e-9 * abs(cases.score)
    order by place, rank"""


def block(tables: Tables) -> Block:
    rows = tables.exists("review_queue") and tables.rows(CASES, tables.champion["detector"])
    if not rows:
        return LeftOut(
            "The review queue", "new or test rows on cards not yet known to be compromised"
        )
    cases = [
        {
            "Transaction": case["transaction_id"],
            "Card": case["card"],
            "Amount": case["amount"],
            "Score": measure(case["score"]),
            "Decision": case["decision"],
            "Reasons": "\n".join(_reason(row) for row in (case, *more) if row["feature"]),
        }
        for case, *more in grouped(rows, "place").values()
    ]
    headers = [header for header in cases[0] if any(case[header] for case in cases)]
    day = rows[0]["day"]
    (active,) = tables.rows("select version from active_version")
    return Table(
        "queue",
        "The top of the review queue" + (f" on {day}" if day else ""),
        f"The latest cases under version {active['version']}, which scores now. Each is shown by"
        " its most suspicious transaction. Only the strongest alerts of the table above have"
        " reasons here.",
        headers,
        [[case[header] or NO_VALUE for header in headers] for case in cases],
    )


def _reason(row: Row) -> str:
    value = "missing" if row["value"] is None else measure(row["value"])
    return f"{row['feature']} is {value} (usually {measure(row['usual_value'])})"
