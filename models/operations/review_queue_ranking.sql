{{ config(materialized="view") }}

{% set sql = fraudsql.dialect() %}
{% set roles = fraudsql.by_role(fraudsql.input_columns()) %}
{% set key = fraudsql.transaction_key(roles) %}
{% set champion = fraudsql.fetch_one(
    "select * from " ~ ref("fraudsql", "thresholds") ~ " where detector in"
    ~ " (select detector from " ~ ref("fraudsql", "leaderboard") ~ " where is_champion)"
) %}
{% set facts = fraudsql.fact_types() | join(", ") %}

with
    trained as (
        select
            transaction_id as row_key,
            {{ key }} as transaction_id,
            {{ key if "id" in roles else sql.as_text("null") }} as id,
            {{ facts }},
            is_fraud,
            split
        from {{ fraudsql.local_ref("transactions") }}
    ),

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
                from {{ fraudsql.local_ref("decisions") }}
            ) as entries
        where recency = 1 and is_original
    ),

    -- The labelled rows that a detector learnt from are settled cases.
    open_cases as (
        select transaction_id, id, {{ facts }}, score, decision
        from logged
        union all
        select
            trained.transaction_id,
            id,
            {{ facts }},
            score,
            {{ fraudsql.decision(champion.get("threshold"), champion.get("block_threshold")) }}
        from trained
        inner join
            (
                select transaction_id as row_key, {{ champion.detector or "null" }} as score
                from {{ fraudsql.local_ref("detector_scores") }}
            ) as scores
            on trained.row_key = scores.row_key
        where
            (is_fraud is null or coalesce(split, 'test') = 'test')
            and not exists (select 1 from logged where logged.id = trained.id)
            and not exists (
                select 1 from logged where {{ fraudsql.same_transaction("logged", "trained") }}
            )
    ),

    verdicts as {{ fraudsql.verdicts(fraudsql.local_ref("feedback")) }},

    -- A label arrives after the delay. Feedback has arrived, so it counts from the fraud's own day.
    confirmed_cards as (
        select card, min(first_day) as first_day
        from
            (
                select
                    trained.card,
                    floor(
                        (
                            trained.time_seconds
                            + {{ fraudsql.number(fraudsql.label_delay_seconds()) }}
                        )
                        / 86400
                    )
                    + 1 as first_day
                from trained
                left join verdicts on {{ fraudsql.is_verdict_on("trained") }}
                where coalesce(verdicts.is_fraud, trained.is_fraud) = 1
                union all
                select
                    coalesce(verdicts.card, logged.card),
                    floor(coalesce(verdicts.time_seconds, logged.time_seconds, -1e12) / 86400)
                from verdicts
                left join logged on {{ fraudsql.is_verdict_on("logged") }}
                where verdicts.is_fraud = 1
            ) as frauds
        group by card
    ),

    -- A transaction without a card stands for one.
    unconfirmed as (
        select
            open_cases.*,
            floor(time_seconds / 86400) as day_number,
            coalesce('card ' || open_cases.card, 'id ' || transaction_id) as case_key
        from open_cases
        left join confirmed_cards on open_cases.card = confirmed_cards.card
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
    {%- if roles.get("time", {}).holds_dates %}
        cast({{ sql.from_epoch_seconds("day_number * 86400") }} as date) as day,
    {%- else %} cast(day_number as int) as day,
    {%- endif %}
    -- Alerts come first, because one day's scores may be on the scales of two detectors.
    dense_rank() over (
        partition by day_number order by has_alert desc, card_score desc, case_key
    ) as place,
    card,
    card_score,
    transaction_id,
    {{ sql.from_epoch_seconds("time_seconds") if roles.get("time", {}).holds_dates else "time_seconds" }}
    as time,
    amount,
    merchant,
    score,
    decision
from by_card
