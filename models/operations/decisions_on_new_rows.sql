{{ config(materialized="logged") }}

{% set saved_models, history = ref("fraudsql", "saved_models"), ref("fraudsql", "history") %}
{% set new_rows = fraudsql.new_rows() %}

{% if execute and new_rows %} {{ fraudsql.decided_rows(new_rows, saved_models, history) }}
{% else %} {{ fraudsql.rows_to_select([], fraudsql.decision_columns()) }}
{% endif %}
