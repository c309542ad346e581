select detector, count(scores.score) as scored, max(dataset.transactions) as transactions
from {{ ref("fraudsql", "thresholds") }}
left join
    (
        select *
        from {{ ref("fraudsql", "scores") }}
        where {{ fraudsql.dialect().is_finite("score") }}
    ) as scores using (detector)
cross join {{ ref("fraudsql", "dataset") }} as dataset
group by detector
having count(scores.score) <> max(dataset.transactions)
