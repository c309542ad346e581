{# A table that outlives every build. A refit, in a schema of its own, shares it. #}
{% macro kept_table(name) %}
    {{ return(fraudsql.judged(this).incorporate(path={"identifier": name}, type="table")) }}
{% endmacro %}


{# The relation, or none if it has not been built yet. #}
{% macro if_built(relation) %}
    {{ return(relation if execute and load_relation(relation) else none) }}
{% endmacro %}


{# The columns that say what was decided on which transaction, with their types. #}
{% macro decision_columns() %}
    {{ return(dict(
        {"id": "text", "row_number": "bigint", "score": "double", "decision": "text"},
        **fraudsql.fact_types()
    )) }}
{% endmacro %}


{# The staged columns that say when, how much, with which card and where. #}
{% macro fact_types() %}
    {{ return({"time_seconds": "double", "amount": "double", "card": "text", "merchant": "text"}) }}
{% endmacro %}


{# Makes the log if there is none. Rows are only ever added to it. #}
{% macro create_decision_log() %}
    {% set columns = fraudsql.rows_to_select([], dict(
        fraudsql.decision_columns(),
        batch="text",
        version="int",
        detector="text",
        values_hash="int",
        is_first="boolean",
    )) %}
    {% if execute %}
        {% do fraudsql.create_if_missing(
            fraudsql.kept_table("decision_log"),
            "select *, " ~ fraudsql.dialect().now() ~ " as decided_at from (" ~ columns ~ ") as layout",
        ) %}
    {% endif %}
{% endmacro %}


{# What a logged row is known by: the user's id or, without one, its batch and its place in it. #}
{% macro logged_key() %}
    {{ return("coalesce(id, concat(batch, '-', " ~ fraudsql.dialect().as_text("row_number") ~ "))") }}
{% endmacro %}


{# Whether two rows are one transaction: their facts agree, and no `id` says otherwise. #}
{% macro same_transaction(one, other) %}
    {{ return((
        "{0}.time_seconds = {1}.time_seconds and {0}.amount is not distinct from {1}.amount"
        ~ " and {0}.card is not distinct from {1}.card"
        ~ " and {0}.merchant is not distinct from {1}.merchant and coalesce({0}.id = {1}.id, true)"
    ).format(one, other)) }}
{% endmacro %}


{# The `transaction_id` of a training row as text, which is how the log and feedback hold it. #}
{% macro transaction_key(roles) %}
    {{ return(fraudsql.as_key({"name": "transaction_id", "type": roles.get("id", {}).get("type", "text")})) }}
{% endmacro %}
