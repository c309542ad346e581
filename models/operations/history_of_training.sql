-- Waiting for the leaderboard keeps a failed training from changing what saved models read.
-- depends_on: {{ ref("fraudsql", "leaderboard") }}
{% set roles = fraudsql.by_role(fraudsql.input_columns()) %}
{% set key = fraudsql.transaction_key(roles) %}

select
    {{ key }} as transaction_id,
    {{ key if "id" in roles else fraudsql.dialect().as_text("null") }} as id,
    time_seconds,
    amount,
    card,
    merchant,
    {{ fraudsql.label_for_history(roles, ref("fraudsql", "transactions")) }} as is_fraud
from {{ ref("fraudsql", "transactions") }}
{%- if fraudsql.has_past(roles) %}
    -- In this order, a day's scoring reads only the blocks that hold its last weeks.
    order by time_seconds
{%- else %} where false
{%- endif %}
