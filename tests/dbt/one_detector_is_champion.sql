select count(*) as champions
from {{ ref("fraudsql", "leaderboard") }}
where is_champion
having count(*) <> 1
