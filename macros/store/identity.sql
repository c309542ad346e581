{# One text for a transaction, whichever batch brought it: its id, or else its facts if it has a past. #}
{% macro transaction_identity(rows) %}
    {% set facts = [] %}
    {% for name in fraudsql.fact_types() %}
        {% do facts.append("coalesce(" ~ fraudsql.dialect().as_text(rows ~ "." ~ name) ~ ", '')") %}
    {% endfor %}
    {{ return((
        "case when {0}.id is null and {0}.time_seconds is not null and coalesce({0}.card, {0}.merchant) is not null"
        ~ " then concat_ws('|', 'facts', {1}) else concat_ws('|', 'id', {0}.transaction_id, {2}) end"
    ).format(rows, facts | join(", "), facts[0])) }}
{% endmacro %}


{% macro verdicts_by_identity() %}
    select
        {{ fraudsql.transaction_identity("verdicts") }} as identity_key,
        max_by(is_fraud, recorded_at) as verdict
    from {{ fraudsql.live("verdicts") }} as verdicts
    group by 1
{% endmacro %}
