-- The champion's decisions on the rows of the setting new_rows. The hook adds them to the log.
{{ config(post_hook="{{ fraudsql.log_new_rows() }}") }}

{% for name in ["saved_models", "version_history"] %}
-- depends_on: {{ ref("fraudsql", name) }}
{% endfor %}
{% set new_rows = fraudsql.new_rows() %}
{% if new_rows and fraudsql.has_rows() %}
    {% do fraudsql.open_store() %}
    {% set champion = fraudsql.saved_model() %}
    {% do fraudsql.require_inputs(new_rows, champion) %}
    {% set id = fraudsql.by_role(champion.source_columns).get("id", {}).get("name") %}
    select {{ fraudsql.dialect().all_except("given_id") }}
    from
        (
            {{ fraudsql.decided_rows(champion, fraudsql.batch_rows(champion, new_rows, id)) }}
        ) as decided
{% else %}
    select id, row_number, score, decision, time_seconds, amount, card, merchant, currency
    from {{ fraudsql.stored("decisions") }}
    where false
{% endif %}
