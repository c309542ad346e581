select detector, split
from {{ ref("fraudsql", "metrics") }}
inner join {{ ref("fraudsql", "class_balance") }} using (split)
where tp + fn <> frauds or fp + tn <> authentic
