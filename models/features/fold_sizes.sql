select fold, is_fraud, count(*) as transactions
from {{ ref("fraudsql", "fitting_rows") }}
group by fold, is_fraud
