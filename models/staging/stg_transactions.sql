-- The source's rows under fraudsql's names, each with its label, its hash and a draw from that.
{{ config(materialized="ephemeral") }}

{% set sql = fraudsql.dialect() %}
{% set source = fraudsql.source_relation() %}
{% set columns = fraudsql.input_columns("stg_columns") %}
{% set roles = fraudsql.by_role(columns) %}
{% set labels = fraudsql.separate_labels(source, roles) %}
{% set is_fraud = fraudsql.is_fraud(source, roles, labels) %}
{% set with_labels = source ~ " as source" ~ (" left join " ~ labels ~ " as labels on "
    ~ fraudsql.as_key(roles.id) ~ " = fraudsql_labelled_id" if labels else "") %}
{% set feedback = fraudsql.feedback_labels(with_labels, columns, is_fraud) %}
{% set id = fraudsql.id_value(roles.id) if "id" in roles
    else "fraudsql_row" if fraudsql.has_row_numbers(source) %}

with
    staged as (
        select
            {{ id or "null" }} as transaction_id,
            {{ "coalesce(fraudsql_verdict, " ~ is_fraud ~ ")" if feedback else is_fraud }}
            as is_fraud,
            {{ "fraudsql_verdict is not null and " ~ is_fraud ~ " is null" if feedback.selective else "false" }}
            as is_reviewed,
            {{ fraudsql.as_word(roles.split_column) if "split_column" in roles else sql.as_text("null") }}
            as given_split,
            {{ fraudsql.label_seconds(roles) }} as label_seconds,
            {{ fraudsql.select_list(fraudsql.facts(columns)) }}
            {%- for column in columns if column.use %}
                , {{ fraudsql.staged_value(column) }} as {{ fraudsql.quote(column.staged_name) }}
            {%- endfor %}
            {%- for name, value in fraudsql.own_inputs(columns).items() %}
                , {{ value }} as {{ name }}
            {%- endfor %},
            -- Last, or Spark's planner would restate the hash for every subset of the names above.
            {{ fraudsql.split_hash(columns) }} as row_hash
        from {{ with_labels }}
        {%- if feedback %}
            left join {{ feedback.labels }} as feedback on {{ feedback.on }}
        {%- endif %}
    )

select
    {%- if id %} transaction_id,
    {%- else %}
        -- A relation has no order, so a row is known by its hash and its place among equal hashes.
        concat(
            {{ sql.as_text("row_hash") }},
            '-',
            {{ sql.as_text("row_number() over (partition by row_hash order by " ~ fraudsql.tie_breakers(columns) ~ ")") }}
        ) as transaction_id,
    {%- endif %}
    {{ sql.all_except("transaction_id") }},
    {{ sql.from_epoch_seconds("time_seconds" if roles.get("time", {}).holds_dates else fraudsql.number(none)) }}
    as occurred_at,
    {{ fraudsql.uniform("row_hash", "split") }} as split_draw
from staged
