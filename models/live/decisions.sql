-- depends_on: {{ fraudsql.live("store_format") }}
select
    {{ fraudsql.logged_key() }} as transaction_id,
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
    is_first,
    rule
from {{ fraudsql.standing("decisions") }} as standing
