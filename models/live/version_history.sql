-- The past that each saved version sees: the rows of its own training, and every logged row that is
-- not among them, with the latest feedback.
with
    scored_since as (
        select history_keys.history_key, logged.*
        from {{ fraudsql.live("decisions") }} as logged
        cross join
            (select distinct history_key from {{ fraudsql.stored("saved_models") }}) as history_keys
        where is_first and time_seconds is not null and coalesce(card, merchant) is not null
    ),

    stored as (
        select
            history_key,
            transaction_id,
            id,
            time_seconds,
            amount,
            card,
            merchant,
            currency,
            case when not is_held_out then is_fraud end as is_fraud,
            label_seconds
        from {{ fraudsql.stored("history") }}
        union all
        select
            logged.history_key,
            logged.transaction_id,
            logged.id,
            logged.time_seconds,
            logged.amount,
            logged.card,
            logged.merchant,
            logged.currency,
            null,
            null
        from scored_since as logged
        anti join
            {{ fraudsql.stored("history") }} as trained
            on trained.history_key = logged.history_key
            and {{ fraudsql.same_transaction("trained", "logged") }}
    )

select
    stored.history_key,
    stored.transaction_id,
    stored.time_seconds,
    stored.amount,
    stored.card,
    stored.merchant,
    stored.currency,
    coalesce(verdicts.is_fraud, stored.is_fraud) as is_fraud,
    stored.label_seconds
from stored
left join {{ fraudsql.live("verdicts") }} as verdicts on {{ fraudsql.is_verdict_on("stored") }}
