-- What `fraudsql monitor` exits 1 on. Add `--warn-error` to fail on it.
{{ config(severity="warn", tags="report") }}

select period_start, version, kind, name, value, expected, psi
from {{ ref("fraudsql", "live_drift") }}
where is_problem
