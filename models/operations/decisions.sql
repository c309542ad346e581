{{ config(materialized="view", pre_hook="{{ fraudsql.create_decision_log() }}") }}

select
    {{ fraudsql.logged_key() }} as transaction_id,
    version,
    detector,
    score,
    decision <> 'allow' as is_flagged,
    decision,
    decided_at,
    id,
    batch,
    time_seconds,
    amount,
    card,
    merchant,
    is_first
from {{ fraudsql.kept_table("decision_log").include(database=false) }}
