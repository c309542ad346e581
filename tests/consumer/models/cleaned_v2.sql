{{ config(materialized="ephemeral") }}

select * from {{ source("bank", "payments") }} where false
