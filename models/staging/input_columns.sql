-- depends_on: {{ ref("fraudsql", "transactions") }}
select * from {{ ref("fraudsql", "stg_columns") }}
