{{ config(materialized="view", enabled=fraudsql.dbt_call(fraudsql.setting("source")) is not none) }}

-- The user's own model or source, as a view that Jinja can query even if that model is ephemeral.
select *
from {{ fraudsql.dbt_relation(fraudsql.setting("source")) }}
