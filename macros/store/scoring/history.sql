{# The names of the columns of the store's `history` or `decisions` that hold inputs. #}
{% macro inputs_in(table) %}
    {% set relation = fraudsql.stored(table) %}
    {{ return(fraudsql.kept_columns(relation) | map(attribute="stored_name") | list
        if fraudsql.can_query() and table in fraudsql.relations_beside(relation) else []) }}
{% endmacro %}


{# The columns that a model needs of its history. #}
{% macro needed_history(model) %}
    {{ return(fraudsql.saved_profile(model).get("history_columns")
        or ["time_seconds", "amount", "card", "merchant", "is_fraud"]) }}
{% endmacro %}


{# Stops if a user's own history lacks a column that the model needs. #}
{% macro require_history(relation, model) %}
    {% set present = fraudsql.typed_columns(relation) | map(attribute="name") | list if model.reads_history %}
    {% set missing = fraudsql.missing_columns(fraudsql.needed_history(model), present) if present %}
    {% if missing %}
        {% do fraudsql.fail("the history " ~ relation ~ " lacks " ~ missing | join(", ") ~ ", which " ~ model.detector
            ~ " needs. The view `history` shows how they are filled.") %}
    {% endif %}
{% endmacro %}
