-- The training rows as the store keeps them.
{{ config(materialized="view") }}

{% set columns = fraudsql.input_columns() %}
{% set roles = fraudsql.by_role(columns) %}
{% set key = fraudsql.transaction_key(roles) %}

select
    transaction_id as row_key,
    -- The labelled rows that a detector learnt from are settled. The others join the review queue.
    is_fraud is null or coalesce(split, 'test') = 'test' as is_open,
    {{ key }} as transaction_id,
    {{ key if "id" in roles else fraudsql.dialect().as_text("null") }} as id,
    time_seconds,
    amount,
    card,
    merchant,
    currency,
    is_fraud,
    is_held_out,
    label_seconds
    {%- for column in fraudsql.stored_inputs(columns) %}
        , {{ fraudsql.quote(column.staged_name) }} as {{ column.stored_name }}
    {%- endfor %}
from {{ fraudsql.local_ref("transactions") }}
