{{ config(materialized="view") }}

{% set trained = fraudsql.local_ref("history_of_training") %}

with
    scored_since as (
        select *
        from {{ fraudsql.local_ref("decisions") }} as logged
        where
            is_first
            and time_seconds is not null
            and coalesce(card, merchant) is not null
            and not exists (
                select 1
                from {{ trained }} as trained
                where {{ fraudsql.same_transaction("trained", "logged") }}
            )
    ),

    stored as (
        select transaction_id, id, time_seconds, amount, card, merchant, is_fraud
        from {{ trained }}
        union all
        select transaction_id, id, time_seconds, amount, card, merchant, null
        from scored_since
    )

select
    stored.transaction_id,
    stored.time_seconds,
    stored.amount,
    stored.card,
    stored.merchant,
    coalesce(verdicts.is_fraud, stored.is_fraud) as is_fraud
from stored
left join
    {{ fraudsql.verdicts(fraudsql.local_ref("feedback")) }} as verdicts
    on {{ fraudsql.is_verdict_on("stored") }}
