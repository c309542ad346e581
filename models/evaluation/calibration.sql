{{ config(materialized="view") }}

with
    weights as (
        select distinct detector, split, authentic_weight
        from {{ fraudsql.local_ref("score_steps") }}
        where split in ('tuning', 'test')
    ),

    probabilities as (
        select
            detector,
            split,
            score,
            is_fraud,
            case when is_fraud = 1 then 1 else authentic_weight end as weight,
            -- Bands of equal width in log odds, since nearly all probabilities are tiny.
            least(greatest(floor(log10((score + 1e-12) / (1 - score + 1e-12))), -5), 1) as band
        from {{ fraudsql.local_ref("judged_scores") }}
        inner join weights using (detector, split)
        inner join {{ fraudsql.local_ref("thresholds") }} using (detector)
        where textbook_threshold is not null
    )

select
    detector,
    split,
    min(score) as lowest_score,
    max(score) as highest_score,
    count(*) as transactions,
    cast(sum(is_fraud) as bigint) as frauds,
    {{ fraudsql.ratio("sum(weight * score)", "sum(weight)") }} as predicted_rate,
    {{ fraudsql.ratio("sum(weight * is_fraud)", "sum(weight)") }} as observed_rate
from probabilities
group by detector, split, band
