with
    judged as (
        select split, sum(is_fraud) as frauds, sum(1 - is_fraud) as authentic
        from {{ ref("fraudsql", "transactions") }}
        where split is not null and is_fraud is not null
        group by split
    )

select detector, split
from judged
left join {{ ref("fraudsql", "metrics") }} using (split)
where detector is null or tp + fn <> frauds or fp + tn <> authentic
