select *
from {{ fraudsql.live("review_queue_ranking") }}
where place <= (select max(capacity) from {{ fraudsql.live("active_version") }})
