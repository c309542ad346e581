{{ config(materialized="view") }}

select transaction_id, time_seconds, amount, card, merchant, is_fraud
from {{ fraudsql.local_ref("history_of_training") }}
