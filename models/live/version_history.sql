-- The past that each saved version sees: the rows of its own training, and every logged row that is
-- not among them, with the latest feedback.
-- depends_on: {{ fraudsql.live("store_format") }}
{% set inputs, logged_inputs = fraudsql.inputs_in("history"), fraudsql.inputs_in("decisions") %}

with
    scored_since as (
        select history_keys.history_key, logged.*
        from {{ fraudsql.standing("decisions", logged_inputs) }} as logged
        cross join
            (
                select history_key, max(reads_history) as is_read
                from {{ fraudsql.stored("saved_models") }}
                group by history_key
            ) as history_keys
        where
            is_first
            and time_seconds is not null
            and (is_read or coalesce(card, merchant) is not null)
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
            {%- for name in inputs %}, {{ name }} {%- endfor %}
        from {{ fraudsql.stored("history") }}
        union all
        select
            logged.history_key,
            {{ fraudsql.logged_key() }},
            logged.id,
            logged.time_seconds,
            logged.amount,
            logged.card,
            logged.merchant,
            logged.currency,
            null,
            null
            {%- for name in inputs %}
                , {{ "logged." ~ name if name in logged_inputs else "null" }}
            {%- endfor %}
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
    {%- for name in inputs %}, stored.{{ name }} {%- endfor %}
from stored
left join {{ fraudsql.live("verdicts") }} as verdicts on {{ fraudsql.is_verdict_on("stored") }}
