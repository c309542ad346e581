-- Each day's cards, the most suspicious first. The type of `day` follows the active version.
-- depends_on: {{ fraudsql.live("saved_models") }}
{% set sql, facts = fraudsql.dialect(), fraudsql.fact_types() | join(", ") %}
{% set holds_dates = fraudsql.active_version().holds_dates %}

with
    active as (select * from {{ fraudsql.live("active_version") }}),

    verdicts as (select * from {{ fraudsql.live("verdicts") }}),

    -- A transaction that several models scored counts with its latest decision.
    logged as (
        select *
        from
            (
                select
                    *,
                    row_number() over (
                        partition by transaction_id order by decided_at desc, version desc, detector
                    ) as recency,
                    max(is_first) over (partition by transaction_id) as is_original
                from {{ fraudsql.live("decisions") }}
            ) as entries
        where recency = 1 and is_original
    ),

    -- What a rule allows needs no review.
    open_cases as (
        select transaction_id, id, {{ facts }}, score, decision, rule
        from logged
        where decision <> 'allow' or rule is null
        union all
        select transaction_id, id, {{ facts }}, score, decision, null
        from {{ fraudsql.stored("cases") }} as trained
        inner join active using (training)
        where
            not exists (
                select 1
                from logged
                where logged.id = trained.id and {{ fraudsql.no_fact_differs("logged", "trained") }}
            )
            and not exists (
                select 1 from logged where {{ fraudsql.same_transaction("logged", "trained") }}
            )
    ),

    -- A transaction that has a verdict doesn't come back.
    unjudged as (
        select * from open_cases anti join verdicts on {{ fraudsql.is_verdict_on("open_cases") }}
    ),

    -- A label arrives after the delay. Feedback has arrived, so it counts from the fraud's own day.
    confirmed_cards as (
        select card, min(first_day) as first_day
        from
            (
                select
                    trained.card,
                    floor(trained.time_seconds / 86400 + active.label_delay_days) + 1 as first_day
                from {{ fraudsql.stored("history") }} as trained
                inner join active using (history_key)
                left join verdicts on {{ fraudsql.is_verdict_on("trained") }}
                where coalesce(verdicts.is_fraud, trained.is_fraud) = 1
                union all
                select card, floor(coalesce(time_seconds, -1e12) / 86400)
                from verdicts
                where is_fraud = 1
            ) as frauds
        group by card
    ),

    -- A transaction without a card stands for one.
    unconfirmed as (
        select
            unjudged.*,
            floor(time_seconds / 86400) as day_number,
            coalesce('card ' || unjudged.card, 'id ' || transaction_id) as case_key
        from unjudged
        left join confirmed_cards on unjudged.card = confirmed_cards.card
        where first_day is null or floor(time_seconds / 86400) < first_day
    ),

    by_card as (
        select
            *,
            max(decision <> 'allow') over (partition by day_number, case_key) as has_alert,
            max(score) over (partition by day_number, case_key) as card_score
        from unconfirmed
    )

select
    {%- if holds_dates %} cast({{ sql.from_epoch_seconds("day_number * 86400") }} as date) as day,
    {%- else %} cast(day_number as int) as day,
    {%- endif %}
    -- Alerts come first, because one day's scores may be on the scales of two detectors.
    dense_rank() over (
        partition by day_number order by has_alert desc, card_score desc, case_key
    ) as place,
    card,
    card_score,
    transaction_id,
    {{ sql.from_epoch_seconds("time_seconds") if holds_dates else "time_seconds" }} as time,
    amount,
    merchant,
    score,
    decision,
    rule
from by_card
