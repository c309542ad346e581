select
    detector,
    split,
    threshold,
    count_if(is_fraud = 1 and score > threshold) as tp,
    count_if(is_fraud = 0 and score > threshold) as fp,
    count_if(is_fraud = 1 and score <= threshold) as fn,
    count_if(is_fraud = 0 and score <= threshold) as tn,
    sum(case when is_fraud = 1 then cast(score > textbook_threshold as int) end) as textbook_tp,
    sum(case when is_fraud = 0 then cast(score > textbook_threshold as int) end) as textbook_fp,
    sum(is_fraud * abs(amount) * cast(score > threshold as int)) as caught_amount,
    sum(is_fraud * abs(amount) * cast(score <= threshold as int)) as missed_amount
from {{ ref("fraudsql", "judged_scores") }}
inner join {{ ref("fraudsql", "thresholds") }} using (detector)
group by detector, split, threshold
