{{ config(materialized="view") }}

with
    steps as (
        select
            *,
            lead(frauds, 1, 1) over (
                partition by detector, split order by score desc
            ) as next_frauds
        from {{ fraudsql.local_ref("score_steps") }}
    )

select
    detector,
    split,
    threshold,
    tp,
    fp,
    caught_amount,
    {{ fraudsql.ratio("tp", "all_frauds") }} as recall,
    {{ fraudsql.ratio("tp", "tp + fp") }} as precision,
    {{ fraudsql.ratio("tp", "tp + fp * authentic_weight") }} as real_precision,
    {{ fraudsql.ratio("fp", "all_authentic") }} as false_positive_rate
from steps
-- The curves bend only at a fraud and just before one.
where frauds > 0 or next_frauds > 0
