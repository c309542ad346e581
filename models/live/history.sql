select transaction_id, time_seconds, amount, card, merchant, currency, is_fraud, label_seconds
from {{ fraudsql.live("version_history") }}
inner join {{ fraudsql.live("active_version") }} using (history_key)
