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


{# Whether two rows are one transaction: their facts agree, and no `id` says otherwise. #}
{% macro same_transaction(one, other) %}
    {{ return((
        "{0}.time_seconds = {1}.time_seconds and {0}.amount is not distinct from {1}.amount"
        ~ " and {0}.card is not distinct from {1}.card"
        ~ " and {0}.merchant is not distinct from {1}.merchant and coalesce({0}.id = {1}.id, true)"
    ).format(one, other)) }}
{% endmacro %}


{# An id or a row number means another row in another table, so the facts must agree too. #}
{% macro is_verdict_on(rows) %}
    {{ return((
        "verdicts.transaction_id = {0}.transaction_id and verdicts.id is not distinct from {0}.id"
        ~ " and verdicts.time_seconds is not distinct from {0}.time_seconds and {1}"
    ).format(rows, fraudsql.no_fact_differs("verdicts", rows))) }}
{% endmacro %}


{# The `transaction_id` of a training row as text, which is how the store holds it. #}
{% macro transaction_key(roles) %}
    {{ return(fraudsql.as_key({"name": "transaction_id", "type": roles.get("id", {}).get("type", "text")})) }}
{% endmacro %}


{# Without an id, a logged row is known by its batch and its place in it. #}
{% macro logged_key() %}
    {{ return("coalesce(id, concat(batch, '-', " ~ fraudsql.dialect().as_text("row_number") ~ "))") }}
{% endmacro %}
