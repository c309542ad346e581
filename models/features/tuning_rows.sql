-- Stored, because trees score full batches far faster than what a filter leaves.
select * from {{ ref("fraudsql", "fitting_rows") }} where is_tuning
