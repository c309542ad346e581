select count(case when is_best then 1 end) as best_alphas
from {{ ref("fraudsql", "f2_by_threshold") }}
having count(*) > 0 and count(case when is_best then 1 end) <> 1
