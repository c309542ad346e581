-- A threshold that is missing or not finite would flag every row, or none.
select detector
from {{ ref("fraudsql", "thresholds") }}
where not coalesce({{ fraudsql.dialect().is_finite("threshold") }}, false)
