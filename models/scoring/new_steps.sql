-- The tuning rows' score_steps as the store keeps them, so that a threshold can be chosen again.
{{ config(materialized="view") }}

{% set dataset = fraudsql.dataset() %}

with
    -- Without labels there are no score_steps. Narrow bands of score take their place.
    bands as (
        select detector, min(score) as score, max(score) as highest_score, count(*) as size
        from
            {{ fraudsql.unpivot_scores(fraudsql.local_ref("tuning_scores"), fraudsql.fitted_detectors()) }}
        where {{ "false" if dataset.has_labels else "true" }}
        group by detector, floor(sign(score) * (ln(abs(score) + 1e-12) + 28) * 1024)
    ),

    steps as (
        select detector, score, highest_score, threshold, tp, fp, authentic_weight, caught_amount
        from {{ fraudsql.local_ref("score_steps") }}
        where split = 'tuning'
        union all
        select
            detector,
            score,
            highest_score,
            coalesce(
                score / 2 + lead(highest_score) over descending / 2, score - 1e-6 * (1 + abs(score))
            ),
            0,
            cast(sum(size) over descending as bigint),
            1e0,
            0e0
        from bands
        window descending as (partition by detector order by score desc)
    )

select
    *,
    max(tp) over (partition by detector) as all_frauds,
    max(fp) over (partition by detector) as all_authentic,
    {{ fraudsql.number(fraudsql.daily_transactions()) }} as daily_transactions
from steps
