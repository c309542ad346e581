{# Stored rows as a batch that the model and its rules can read, with the `added` columns ({name: SQL}). #}
{% macro restored_rows(model, relation, added={}) %}
    {{ return("(select {0} from {1}) as restored".format(
        fraudsql.select_list(dict(fraudsql.restored_inputs(model, relation), **added)), relation
    )) }}
{% endmacro %}


{#
    {name: SQL over a stored row} for each input column of a model: the reverse of staging. Staged
    again, each gives the stored value. A column that the relation doesn't keep is null.
#}
{% macro restored_inputs(model, relation) %}
    {% set kept = fraudsql.kept_columns(relation) | map(attribute="stored_name") | list %}
    {% set values = {} %}
    {% for role, column in fraudsql.by_role(model.source_columns).items() %}
        {% set parts = column.get("parts", [column]) %}
        {% if role == "time" %} {% do values.update(fraudsql._restored_time(parts)) %} {% endif %}
        {% for part in parts if role in ["id", "amount", "card", "merchant", "currency"] %}
            {% do values.update({part.name: ("amount" if loop.first else "amount * 0") if role == "amount"
                else "nullif(split_part({0}, '|', {1}), '')".format(role, loop.index) if parts[1:]
                else "try_cast(id as bigint)" if role == "id" and part.type == "integer"
                else role}) %}
        {% endfor %}
    {% endfor %}
    {% for column in fraudsql.other_columns(model) + fraudsql.batch_columns(model) if column.name not in values %}
        {% do values.update({column.name: fraudsql._restored_value(column, kept)}) %}
    {% endfor %}

    {% set ordered = {} %}
    {% for name in model.source_columns | map(attribute="name") | select("in", values) | list + values | list %}
        {% do ordered.update({name: values[name]}) %}
    {% endfor %}
    {{ return(ordered) }}
{% endmacro %}


{# One version may have kept a column as a number, and another as text. #}
{% macro _restored_value(column, kept) %}
    {% set type = fraudsql.column_type(dict(column, type="number") if column.type == "integer" and column.use == "number" else column) %}
    {% set values = [] %}
    {% for use in ["number", "category"] %}
        {% set name = fraudsql.stored_name({"name": column.name, "use": use}) %}
        {% set value = fraudsql.with_zeros(name, column) if use == "category"
            else name if column.is_left_out and column.type == "number"
            else fraudsql.spelt_time(column, "round(time_seconds - " ~ name ~ " * 864e2, 3)") if column.holds_dates
            else fraudsql.spelt_time(column, "round(" ~ name ~ " * 36e2, 3)") if column.time_unit == "clock"
            else name ~ " = 1" if column.type == "boolean"
            else name %}
        {% do values.append("try_cast(" ~ value ~ " as " ~ type ~ ")") if name in kept %}
    {% endfor %}
    {{ return("coalesce(" ~ (values + ["cast(null as " ~ type ~ ")"]) | join(", ") ~ ")") }}
{% endmacro %}


{# {name: SQL} for the columns of a time. The first one or three hold the day, and the others share the rest, largest unit first. #}
{% macro _restored_time(parts) %}
    {% set dates = 3 if parts[0].time_unit == "year" else 1 %}
    {% set day = "(floor(time_seconds / 86400) * 864e2)" if parts[dates:] else "time_seconds" %}
    {% set values, left = {}, namespace(seconds="round(time_seconds - " ~ day ~ ", 6)") %}
    {% for part in parts[:dates] %}
        {% do values.update({part.name: fraudsql.spelt_time(part, day)}) %}
    {% endfor %}
    {% for part in parts[dates:] %}
        {% set step = fraudsql.number(dict(fraudsql.unit_seconds(), hhmm=60).get(part.time_unit, 1)) %}
        {% set taken = left.seconds if loop.last else "(floor({0} / {1}) * {1})".format(left.seconds, step) %}
        {% do values.update({part.name: fraudsql.spelt_time(part, taken)}) %}
        {% set left.seconds = "(" ~ left.seconds ~ " - " ~ taken ~ ")" %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# Seconds, as a column of times spells them. #}
{% macro spelt_time(column, seconds) %}
    {% set sql, unit = fraudsql.dialect(), column.time_unit %}
    {% set moment = sql.from_epoch_seconds(seconds) %}
    {% set date = "(year({0}) * 1e4 + month({0}) * 1e2 + day({0}))".format(moment) %}
    {% set clock = "(hour({0}) * 1e4 + minute({0}) * 1e2 + second({0}))".format(moment) %}
    {% set scale = fraudsql.unit_seconds().get(unit, 1) %}
    {{ return(moment if column.type == "timestamp" or column.holds_dates and not unit else {
        "year": "year(" ~ moment ~ ")",
        "month": "month(" ~ moment ~ ")",
        "day of month": "day(" ~ moment ~ ")",
        "yyyymmdd": "cast(" ~ date ~ " as bigint)",
        "yyyymmddhhmmss": "cast(" ~ date ~ " * 1e6 + " ~ clock ~ " as bigint)",
        "hhmm": "cast(floor(" ~ clock ~ " / 100) as bigint)",
        "hhmmss": "cast(" ~ clock ~ " as bigint)",
        "clock": "substr(" ~ sql.as_text(moment) ~ ", 12)",
        "spreadsheet days": "(" ~ seconds ~ " / 864e2 + 25569)",
    }.get(unit, "(" ~ seconds ~ (" / " ~ scale if scale >= 1 else " * " ~ fraudsql.number((1 / scale) | round)) ~ ")")) }}
{% endmacro %}
