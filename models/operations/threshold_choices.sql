{% set has_amounts = fraudsql.dataset().amount_sum is not none %}
{% set policy = fraudsql.policy() %}

with
    steps as ({{ fraudsql.real_steps("test", policy) }}),

    -- Bands of equal width in the log of the alerts, because the choice lies among the first few.
    banded as (
        select
            *,
            ceil(
                98
                * {{ fraudsql.ratio("ln(1 + alerts)", "ln(1 + max(alerts) over (partition by detector))") }}
            ) as band
        from steps
        where all_frauds > 0 and alerts is not null
    ),

    ranked as (
        select
            *,
            row_number() over (
                partition by detector, band order by tp desc, threshold desc
            ) as place
        from banded
    )

select
    detector,
    threshold,
    alerts,
    alerts_per_day,
    tp as frauds_caught,
    all_frauds - tp as frauds_missed,
    {{ fraudsql.ratio("tp", "alerts") }} as precision,
    {{ fraudsql.ratio("tp", "all_frauds") }} as recall,
    case when {{ has_amounts | lower }} then caught_amount end as caught_amount,
    case when {{ has_amounts | lower }} then missed_amount end as missed_amount,
    {{ fraudsql.number(policy.review_cost) }} as review_cost,
    case when {{ (has_amounts or policy.fraud_cost > 0) | lower }} then cost end as cost
from ranked
where place = 1
order by detector, threshold desc
