-- depends_on: {{ fraudsql.live("store_format") }}
select
    -- Without an id, a row is known by its batch and its place in it.
    coalesce(
        id, concat(batch, '-', {{ fraudsql.dialect().as_text("row_number") }})
    ) as transaction_id,
    version,
    detector,
    score,
    decision <> 'allow' as is_flagged,
    decision,
    decided_at,
    id,
    batch,
    row_number,
    time_seconds,
    amount,
    card,
    merchant,
    currency,
    is_first
from {{ fraudsql.standing("decisions") }} as standing
