-- Each logged transaction, once for each version that scored it, with its period and its verdict.
-- depends_on: {{ fraudsql.live("saved_models") }}
{% set sql, watch = fraudsql.dialect(), fraudsql.watch_settings() %}

with
    -- A row without a time counts with its batch. A table without times counts by when it was
    -- logged.
    logged as (
        select
            logged.*,
            policies.training,
            policies.threshold,
            models.is_champion,
            {{ fraudsql.transaction_identity("logged") }} as identity_key,
            cast(
                floor(
                    coalesce(
                        time_seconds,
                        max(time_seconds) over (partition by batch),
                        {{ sql.epoch_seconds("decided_at") }}
                    )
                    / 86400
                ) as int
            ) as day_number
        from {{ fraudsql.live("decisions") }} as logged
        inner join
            {{ fraudsql.stored("policies") }} as policies
            on logged.version = policies.version
            and logged.detector = policies.detector
        inner join
            {{ fraudsql.stored("saved_models") }} as models
            on policies.training = models.training
            and policies.detector = models.detector
    ),

    -- Equal rows of one batch share a rank, and all count.
    ranked as (
        select
            *,
            rank() over (
                partition by version, identity_key order by is_champion desc, decided_at
            ) as scoring
        from logged
    ),

    -- A few stray rows in the future must not stand for the end of the log.
    days as (
        select day_number, count(*) as size, avg(count(*)) over () as usual_size
        from logged
        group by day_number
    ),

    clock as (select max(day_number) as last_day from days where size * 20 >= usual_size),

    labels as ({{ fraudsql.verdicts_by_identity() }}),

    -- Periods count back from the last day, so that the latest is whole.
    placed as (
        select
            *,
            cast(floor((last_day - day_number) / {{ watch.period_days }}e0) as int) as periods_ago
        from ranked
        cross join clock
        where scoring = 1
    )

    {%- set first_day = "last_day + 1 - (periods_ago + 1) * " ~ watch.period_days %}
select
    {%- if watch.is_dated %}
        cast({{ sql.from_epoch_seconds("(" ~ first_day ~ ") * 864e2") }} as date) as period_start,
    {%- else %} {{ first_day }} as period_start,
    {%- endif %}
    periods_ago,
    last_day - day_number as days_ago,
    periods_ago * {{ watch.period_days }} >= {{ fraudsql.number(watch.wait_days) }} as is_mature,
    transaction_id,
    version,
    detector,
    training,
    score,
    threshold,
    decision,
    is_flagged,
    rule,
    decided_at,
    batch,
    row_number,
    time_seconds,
    amount,
    currency,
    card,
    verdict
from placed
left join labels on placed.identity_key = labels.identity_key
