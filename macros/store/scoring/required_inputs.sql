{% macro require_inputs(relation, model) %}
    {% set present = fraudsql.typed_columns(relation) | map(attribute="name") | list %}
    {% for name in fraudsql.missing_columns(model.input_columns, present) %}
        {% do fraudsql.fail(relation ~ " has no column " ~ name ~ ", which " ~ model.detector ~ " needs.") %}
    {% endfor %}
    {% do fraudsql.require_rule_columns(present, model) %}
{% endmacro %}


{# The wanted names that are not present, in any letter case and spacing. #}
{% macro missing_columns(wanted, present) %}
    {% set have, missing = [], [] %}
    {% for name in present %} {% do have.append(name.lower().split()) %} {% endfor %}
    {% for name in wanted if name.lower().split() not in have %}
        {% do missing.append(name) %}
    {% endfor %}
    {{ return(missing) }}
{% endmacro %}


{# {name: how the file reader is to read it}. As a double, a long card number would lose digits. #}
{% macro input_kinds(columns) %}
    {% set kinds = {} %}
    {% for column in columns %}
        {% do kinds.update({column.name: "text" if column.time_unit == "clock"
            else "number" if column.time_unit
            else "timestamp" if column.holds_dates
            else "any" if (column.role in ["card", "merchant"] or column.use == "key") and column.type != "text"
            else "text" if column.use == "category" and column.type != "boolean"
            else "number" if column.type == "integer" or column.role in ["time", "amount"]
            else column.type}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}
