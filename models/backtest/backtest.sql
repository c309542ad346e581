{% set capacity = fraudsql.policy().capacity %}

with
    periods as (select * from {{ ref("fraudsql", "backtest_periods") }}),

    decisions as (select * from {{ ref("fraudsql", "backtest_decisions") }}),

    counts as (
        select
            period,
            detector,
            is_rule,
            count(distinct day) as days,
            count(*) as transactions,
            count_if(is_fraud = 1) as frauds,
            count_if(is_flagged) as alerts,
            count_if(is_flagged and is_fraud = 1) as tp,
            sum(is_fraud * abs(amount) * cast(is_flagged as int)) as caught_amount,
            sum(is_fraud * abs(amount) * cast(not is_flagged as int)) as missed_amount,
            count_if(is_extra) as extra_alerts,
            count_if(is_extra and is_fraud = 1) as extra_frauds,
            sum(is_fraud * abs(amount) * cast(is_extra as int)) as extra_amount
        from decisions
        group by period, detector, is_rule
    ),

    -- Tied rows share a step, so each of their frauds gets the precision at the end of the tie.
    steps as (
        select
            period,
            detector,
            sum(is_fraud) as frauds,
            sum(sum(is_fraud)) over (partition by period, detector order by score desc) as tp,
            sum(sum(1 - is_fraud)) over (partition by period, detector order by score desc) as fp
        from decisions
        group by period, detector, score
    ),

    rankings as (
        select
            period,
            detector,
            sum(1e0 * frauds * tp / (tp + fp * authentic_weight)) / sum(frauds) as average_precision
        from steps
        inner join periods using (period)
        where frauds > 0
        group by period, detector
    ),

    card_counts as (
        select period, detector, sum(is_fraud) as cards_caught
        from {{ ref("fraudsql", "backtest_checked_cards") }}
        group by period, detector
    )

select
    period,
    detector,
    is_rule,
    detector = '{{ fraudsql.champion().detector }}' as is_champion,
    test_start as first_day,
    {{ fraudsql.date_of_day("test_start") }} as first_date,
    {{ fraudsql.date_of_day("test_end - 1") }} as last_date,
    train_end - train_start as training_days,
    transactions,
    cast(frauds as bigint) as frauds,
    average_precision,
    coalesce(cards_caught, 0) / ({{ capacity }}e0 * days) as card_precision,
    threshold,
    cast(alerts as bigint) as alerts,
    cast(tp as bigint) as frauds_caught,
    {{ fraudsql.ratio("tp", "tp + (alerts - tp) * authentic_weight") }} as precision,
    {{ fraudsql.ratio("tp", "frauds") }} as recall,
    caught_amount,
    missed_amount,
    cast(extra_alerts as bigint) as extra_alerts,
    cast(extra_frauds as bigint) as extra_frauds,
    extra_amount
from counts
inner join periods using (period)
left join rankings using (period, detector)
left join card_counts using (period, detector)
left join {{ ref("fraudsql", "backtest_thresholds") }} as thresholds using (period, detector)
order by period, is_rule, detector
