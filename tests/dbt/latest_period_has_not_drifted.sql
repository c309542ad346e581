{{ config(severity="warn", tags="report") }}

with drift as (select * from {{ ref("fraudsql", "drift") }})

select kind, name, mean, training_mean, psi
from drift
where has_drifted and not is_training and period = (select max(period) from drift)
