{% set policy = fraudsql.policy() %}
{% set rule = fraudsql.threshold_rule(policy) %}

with
    tuning as (
        select period, detector, score, is_fraud, amount
        from {{ ref("fraudsql", "backtest_scores") }} as scores
        inner join {{ ref("fraudsql", "transactions") }} as transactions using (transaction_id)
        where scores.split = 'tuning'
    ),

    -- Scores that differ only by rounding are one step.
    by_score as (
        select
            period,
            detector,
            min(score) as score,
            max(score) as highest_score,
            sum(is_fraud) as frauds,
            sum(1 - is_fraud) as authentic,
            coalesce(sum(is_fraud * abs(amount)), 0) as fraud_amount
        from tuning
        group by period, detector, round(score, 10)
    ),

    counted as (
        select
            period,
            detector,
            highest_score,
            -- Halfway down to the next row, so that rounding in a score changes no flag.
            coalesce(
                score / 2 + lead(highest_score) over descending / 2, score - 1e-6 * (1 + abs(score))
            ) as threshold,
            sum(frauds) over descending as tp,
            sum(authentic) over descending as fp,
            sum(fraud_amount) over descending as caught_amount,
            authentic_weight,
            validation_frauds as all_frauds,
            1e0 * validation_frauds / (train_end - validation_start) as daily_frauds
        from by_score
        inner join {{ ref("fraudsql", "backtest_periods") }} as periods using (period)
        window descending as (partition by period, detector order by score desc)
    ),

    ranked as (
        select
            period,
            detector,
            threshold,
            row_number() over (
                partition by period, detector order by {{ rule.aim }}, threshold desc
            ) as place
        from ({{ fraudsql.step_outcomes("counted", "period, detector", policy) }}) as steps
        where {{ rule.limits }}
    )

select period, detector, threshold
from ranked
where place = 1
