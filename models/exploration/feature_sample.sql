{% set features = fraudsql.usable_features() %}

with
    fitting_rows as (select * from {{ ref("fraudsql", "fitting_rows") }}),

    class_sizes as (select is_fraud, count(*) as class_size from fitting_rows group by is_fraud)

select transaction_id, is_fraud, {{ features | join(", ", "feature") }}
from fitting_rows
inner join class_sizes using (is_fraud)
where {{ fraudsql.uniform("row_hash", "exploration") }} * class_size <= 5000
