select
    split,
    count(*) as transactions,
    count(case when is_fraud = 1 then 1 end) as frauds,
    count(case when is_fraud = 0 then 1 end) as authentic,
    avg(is_fraud) as fraud_rate
from {{ fraudsql.local_ref("transactions") }}
group by split
