select past.{{ fraudsql.dialect().all_except("history_key") }}
from {{ fraudsql.live("version_history") }} as past
inner join {{ fraudsql.live("active_version") }} as active on past.history_key = active.history_key
