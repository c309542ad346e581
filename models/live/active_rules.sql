-- The rules in force. The first that a row meets decides it.
-- depends_on: {{ fraudsql.live("store_format") }}
with
    revisions as (
        select *, row_number() over (partition by name order by revision desc) as recency
        from {{ fraudsql.stored("rules") }}
    )

select
    row_number() over (
        order by case action when 'block' then 1 when 'allow' then 2 else 3 end, revision
    ) as precedence,
    name,
    action,
    condition,
    list_column,
    inputs,
    revision,
    added_at
from revisions
where recency = 1 and action is not null
