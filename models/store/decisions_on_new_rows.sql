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
    {% set rows = fraudsql.new_batch(champion) %}
    {% do fraudsql.check_batch(champion, rows) if not fraudsql.setting("accept_changes") %}
    select {{ fraudsql.dialect().all_except("given_id, logged_at") }}
    from
        (
            {{ fraudsql.as_logged(champion, "(" ~ fraudsql.decided_rows(champion, rows) ~ ")", fraudsql.time_span(rows, champion)) }}
        ) as decided
{% else %}
    select id, row_number, score, decision, time_seconds, amount, card, merchant, currency, rule
    from {{ fraudsql.stored("decisions") }}
    where false
{% endif %}
