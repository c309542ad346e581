-- The latest verdict on each transaction. Two tables may use one id, so the time tells them apart.
-- depends_on: {{ fraudsql.live("feedback") }}
with
    revisions as (
        select
            *,
            row_number() over (
                partition by transaction_id, id, time_seconds
                order by recorded_at desc, revision desc
            ) as recency
        from {{ fraudsql.standing("feedback") }} as standing
    )

select
    transaction_id,
    is_fraud,
    id,
    time_seconds,
    amount,
    card,
    merchant,
    currency,
    revision,
    recorded_at,
    batch,
    reviewer,
    note
from revisions
where recency = 1
