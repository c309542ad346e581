{{ config(materialized="revised") }}

{% set source_columns = ref("fraudsql", "stg_columns") %}
{% set columns = fraudsql.input_columns(source_columns if fraudsql.setting("source")
    else fraudsql.if_built(fraudsql.kept_table("input_columns")) or source_columns) %}
{% set name = fraudsql.setting("feedback") %}
{% set given = fraudsql.named_relation(name | string, "feedback") if name is not none else none %}
{# The same build may bring the transactions that the feedback is about. #}
{% set arriving = [fraudsql.new_rows(), fraudsql.source_relation() if fraudsql.setting("source") else none]
    if name is not none else [] %}

{% if execute and given %}
    {{ fraudsql.checked_feedback(given, fraudsql.by_role(columns), arriving | select | list) }}
{% else %}
    {{ fraudsql.rows_to_select(
        [], dict({"transaction_id": "text", "is_fraud": "int", "id": "text"}, **fraudsql.fact_types())
    ) }}
{% endif %}
