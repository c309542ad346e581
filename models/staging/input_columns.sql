-- depends_on: {{ ref("fraudsql", "transactions") }}
select * from {{ fraudsql.local_ref("stg_columns") }}
