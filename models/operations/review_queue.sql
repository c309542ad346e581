{{ config(materialized="view") }}

select *
from {{ fraudsql.local_ref("review_queue_ranking") }}
where place <= {{ fraudsql.setting("capacity") }}
