-- The Gaussian study, step 5: which threshold does best on the validation rows.
--
-- A row is flagged when its density is below epsilon, which is alpha to the power of the number of
-- features. F2 counts a missed fraud as four false alarms.
with
    counts as (
        select
            alpha,
            log_epsilon,
            count(case when is_fraud = 1 and log_density < log_epsilon then 1 end) as tp,
            count(case when is_fraud = 0 and log_density < log_epsilon then 1 end) as fp,
            count(case when is_fraud = 1 and log_density >= log_epsilon then 1 end) as fn,
            count(case when is_fraud = 0 and log_density >= log_epsilon then 1 end) as tn
        from {{ ref("fraudsql", "gaussian_scores") }}
        cross join {{ ref("fraudsql", "alpha_grid") }}
        where split = 'validation'
        group by alpha, log_epsilon
    ),

    -- sampling_weight is 1, unless the table holds only a sample of the authentic rows.
    judged as (
        select
            counts.*,
            coalesce(tp / nullif(tp + fp * sampling_weight, 0), 0) as precision,
            tp / (tp + fn) as recall,
            5 * tp / (5 * tp + 4 * fn + fp * sampling_weight) as f2
        from counts
        cross join {{ ref("fraudsql", "dataset") }}
    )

select *, row_number() over (order by f2 desc, alpha) = 1 as is_best
from judged
order by alpha
