select
    hour,
    is_fraud,
    count(*) as transactions,
    sum(amount) as total_amount,
    avg(amount) as mean_amount,
    max(amount) as largest_amount
from {{ fraudsql.local_ref("transactions") }}
where hour is not null
group by hour, is_fraud
order by hour, is_fraud
