-- Every verdict that stands. The hook first adds those that the setting `feedback` names.
{{ config(pre_hook="{{ fraudsql.record_given_feedback() }}") }}

-- depends_on: {{ fraudsql.live("active_version") }}
select
    transaction_id,
    is_fraud,
    id,
    time_seconds,
    amount,
    card,
    merchant,
    currency,
    revision,
    recorded_at,
    batch,
    reviewer,
    note
from {{ fraudsql.standing("feedback") }} as standing
