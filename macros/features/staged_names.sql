{# Gives each column that is used its name in `transactions`: its own, with a number if that is taken. #}
{% macro assign_staged_names(columns) %}
    {% set made = fraudsql.made_features(columns) %}
    {% set taken = {} %}
    {% for name in fraudsql.reserved_names() + made.features | list + made.terms | list
        + (fraudsql.stored_inputs(columns) | map(attribute="stored_name") | list if made.features else [])
    %}
        {% do taken.update({name | lower: true}) %}
    {% endfor %}
    {% for column in columns %}
        {% set prefix = "days_since_" if column.holds_dates else "in_" if column.role == "currency" else "" %}
        {% do column.update(staged_name=fraudsql.unused_name(prefix ~ column.name | trim, taken) if column.use
            else none) %}
    {% endfor %}
{% endmacro %}


{# The columns that the models up to `transactions` make of any table. #}
{% macro reserved_names() %}
    {{ return(fraudsql.row_features() | map("first") | list + [
        "uses", "frauds", "links",
        "transaction_id", "is_fraud", "split", "split_draw", "given_split", "is_reviewed", "is_held_out",
        "row_hash", "time_seconds", "occurred_at", "amount", "card", "merchant", "currency",
        "is_mature", "label_seconds", "day", "minute", "second", "fraudsql_row", "fraudsql_part",
    ]) }}
{% endmacro %}


{# The name, or the name with a number if it is taken in any letter case. It is then taken. #}
{% macro unused_name(name, taken) %}
    {% for attempt in range(1, taken | length + 2) %}
        {% set candidate = name if attempt == 1 else name ~ "_" ~ attempt %}
        {% if candidate | lower not in taken %}
            {% do taken.update({candidate | lower: true}) %} {{ return(candidate) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
