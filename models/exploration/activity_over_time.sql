{% set most_periods = 200 %}

with
    timed as (
        select time_seconds, occurred_at, is_fraud
        from {{ fraudsql.local_ref("transactions") }}
        where time_seconds is not null
    ),

    span as (
        select
            (max(time_seconds) - min(time_seconds)) / {{ most_periods }} as shortest,
            count(occurred_at) > 0 as has_dates
        from timed
    ),

    period as (
        select
            has_dates,
            case
                {%- for seconds in [60, 3600, 86400] %}
                    when shortest <= {{ seconds }} then {{ seconds }}e0
                {%- endfor %}
                else 604800e0 * ceil(shortest / 604800)
            end as period_seconds
        from span
    ),

    counted as (
        select
            floor(time_seconds / period_seconds) * period_seconds as start_seconds,
            period_seconds,
            has_dates,
            count(*) as transactions,
            count(case when is_fraud = 1 then 1 end) as frauds,
            avg(is_fraud) as fraud_rate
        from timed
        cross join period
        group by 1, 2, 3
    )

select
    start_seconds,
    {{ fraudsql.dialect().from_epoch_seconds("case when has_dates then start_seconds end") }}
    as starts_at,
    period_seconds,
    transactions,
    frauds,
    fraud_rate
from counted
order by start_seconds
