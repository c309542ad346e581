{# The columns that the user's features may read: none that tells the label or was written after the event. #}
{% macro readable_columns(columns) %}
    {{ return(columns | rejectattr("role", "in", ["label", "label_time", "split_column"]) | rejectattr("type", "eq", "other")
        | rejectattr("left_out", "in", ["looks like a label", "written after the event"]) | list) }}
{% endmacro %}


{# The columns that an aggregate may read, since the history can keep their values. #}
{% macro keepable_columns(columns) %}
    {% set kept = [] %}
    {% for column in fraudsql.readable_columns(columns) if column.role not in ["id", "time"]
        and not (column.role and column.part or column.holds_dates or column.time_unit or column.type == "timestamp")
    %}
        {% do kept.append(column) %}
    {% endfor %}
    {{ return(kept) }}
{% endmacro %}


{# The columns of an aggregate's key: `a+b`, where card and merchant also stand for the columns with that role. #}
{% macro own_key_columns(columns, declared) %}
    {% set parts = [] %}
    {% for name in (declared.key | string).split("+") %}
        {% set found = columns | selectattr("role", "eq", name | trim | lower) | selectattr("role", "in", ["card", "merchant"]) | list
            or [fraudsql.find_column(columns, name, "features")] %}
        {% for column in found if column.role not in ["card", "merchant"] and column not in fraudsql.keepable_columns(columns) %}
            {% do fraudsql.fail(fraudsql.setting_name("features") ~ " has " ~ column.name ~ " as a key, which it can't be.") %}
        {% endfor %}
        {% do parts.extend(found) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# Those of the columns that these pieces of SQL may name. #}
{% macro named_in(columns, texts) %}
    {% set named = [] %}
    {% for column in columns if modules.re.search(
        "(?i)(?<!\\w)" ~ modules.re.escape(column.name | trim) ~ "(?!\\w)", texts | join(" ") | replace('""', '"')
    ) %}
        {% do named.append(column) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# Marks each column that the user's features read as a key, so that the store keeps it even if it is no feature. #}
{% macro keep_own_inputs(columns) %}
    {% for declared in fraudsql.setting("features").values() %}
        {% for column in fraudsql.named_in(fraudsql.keepable_columns(columns), declared.values() | list if declared is mapping else [declared])
            if not column.use and column.role in [none, "ignored"]
        %}
            {% do column.update(role=none, use="key", left_out=none) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# {fraudsql_given_<position>: SQL over an input row} for each column that an expression may name. #}
{% macro own_inputs(columns, engine=none) %}
    {% set values = {} %}
    {% for column in fraudsql.named_in(fraudsql.readable_columns(columns), fraudsql.setting("features").values() | reject("mapping") | list) %}
        {% do values.update({
            "fraudsql_given_" ~ column.position: fraudsql.dialect(engine).utc_time(fraudsql.seconds(column, engine))
            if column.holds_dates and not column.part and not column.time_unit or column.type == "timestamp"
            else fraudsql.as_own_type(fraudsql.quote(column.name, engine), column)
        }) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# A value in the type that its column had in training, however a later file or the history holds it. #}
{% macro as_own_type(value, column) %}
    {{ return("try_cast(" ~ value ~ " as " ~ fraudsql.column_type(column) ~ ")") }}
{% endmacro %}
