{# The roles of the columns that are not known when a transaction arrives. #}
{% macro label_roles() %} {{ return(["label", "label_time", "split_column"]) }} {% endmacro %}


{#
    The columns that the log keeps beside the facts and a model's staged inputs: the others of its
    training that were not ignored, and those that a rule reads. One that training left out is kept
    as a number if it has fractions, and otherwise as text.
#}
{% macro other_columns(model) %}
    {% set read = fraudsql.batch_columns(model) %}
    {% set taken = (fraudsql.fact_columns(read) + fraudsql.stored_inputs(read)) | map(attribute="name") | map("lower") | list %}
    {% set ruled = read + fraudsql.rule_inputs(model.rules, "column") %}
    {% set others = [] %}
    {% for column in model.source_columns | rejectattr("role", "eq", "ignored") | list + ruled
        if column.role not in ["id"] + fraudsql.label_roles() and column.type != "other"
    %}
        {% if column.name | lower not in taken and (column.use or column in ruled or not fraudsql.is_index(column)) %}
            {% do taken.append(column.name | lower) %}
            {% do others.append(dict(column, role=none) if column.use else dict(
                column, role=none, is_left_out=true, use="number" if column.type == "number" else "category"
            )) %}
        {% endif %}
    {% endfor %}
    {{ return(others) }}
{% endmacro %}


{# One of other_columns() as the log keeps it. A value that doesn't fit is null, since no score depends on it. #}
{% macro other_value(column) %}
    {% set name = fraudsql.quote(column.name) %}
    {% if column.use != "number" %}
        {{ return(fraudsql.as_key(column) if column.is_left_out else fraudsql.as_code(column)) }}
    {% elif column.is_left_out or not (column.until or column.time_unit) %}
        {{ return("try_cast(" ~ name ~ " as double)") }}
    {% elif not column.until %} {{ return(fraudsql.try_seconds(column) ~ " / 36e2") }}
    {% endif %}
    {{ return("case when try_cast({0} as {1}) is not null then ({2} - {3}) / 864e2 end".format(
        name, "double" if column.time_unit else "timestamp", fraudsql.seconds(column.until), fraudsql.try_seconds(column)
    )) }}
{% endmacro %}


{# The features that the log keeps: a model's own, if the history can move them. #}
{% macro logged_features(model) %}
    {{ return(fraudsql.saved_features(model) if model.reads_history else []) }}
{% endmacro %}


{# The log also keeps each feature that a rule reads. #}
{% macro logged_feature_name(feature) %}
    {{ return("feature_" ~ fraudsql.stored_name({"name": feature.name, "use": "number"}).removeprefix("number_")) }}
{% endmacro %}


{# The columns of a relation that hold inputs or, with `features`, those too. Each is as append() takes it. #}
{% macro kept_columns(relation, features=false) %}
    {% set kept = [] %}
    {% for column in fraudsql.typed_columns(relation)
        if modules.re.match("(number|text|f|feature)_" if features else "(number|text)_", column.name)
    %}
        {% do kept.append({"stored_name": column.name, "use": "category" if column.name.startswith("text_") else "number"}) %}
    {% endfor %}
    {{ return(kept) }}
{% endmacro %}
