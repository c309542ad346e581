select detector
from {{ ref("fraudsql", "thresholds") }}
group by detector
having count(threshold) <> 1
