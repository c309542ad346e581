-- About 5,000 fitting rows of each class.
with
    fitting as (select * from {{ ref("fraudsql", "fitting_rows") }}),

    classes as (
        select is_fraud, count(*) as class_size
        from {{ ref("fraudsql", "fitting_rows") }}
        group by is_fraud
    )

select
    fitting.{{ fraudsql.dialect().all_except("row_hash, split, amount, fold, encoding_part, is_tuning") }}
from fitting
inner join classes on fitting.is_fraud = classes.is_fraud
where {{ fraudsql.uniform("row_hash", "exploration") }} * class_size <= 5000
