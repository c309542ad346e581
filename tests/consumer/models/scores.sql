{{ config(materialized="table") }}

{{ fraudsql.score(source("bank", "payments_today"), detector="total_z") }}
