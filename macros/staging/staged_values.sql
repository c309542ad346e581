{# The columns behind `transactions` or, from stg_columns, those that have yet to pass the gate. #}
{% macro input_columns(model="input_columns") %}
    {% set columns = fraudsql.fetch("select * from " ~ fraudsql.local_ref(model) ~ " order by position") %}
    {% for column in columns if column.use and column.holds_dates %}
        {% do column.update(until=fraudsql.by_role(columns).time) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The one row of the model `dataset`. #}
{% macro dataset() %}
    {{ return(fraudsql.fetch_one("select * from " ~ fraudsql.local_ref("dataset"))) }}
{% endmacro %}


{# A transaction's facts say when, how much, with which card, where and in what currency. These are their types. #}
{% macro fact_types() %}
    {{ return({"time_seconds": "double", "amount": "double", "card": "text", "merchant": "text",
        "currency": "text"}) }}
{% endmacro %}


{# The input columns that hold the facts. #}
{% macro fact_columns(columns) %}
    {{ return(columns | selectattr("role", "in", ["time", "amount", "card", "merchant", "currency"]) | list) }}
{% endmacro %}


{# {fact: SQL over an input row}, which is null where no column has that role. #}
{% macro facts(columns, engine=none) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set no_number, no_text = fraudsql.number(none), fraudsql.dialect(engine).as_text("null") %}
    {{ return({
        "time_seconds": fraudsql.seconds(roles.time, engine) if "time" in roles else no_number,
        "amount": fraudsql.as_number(roles.amount, engine) if "amount" in roles else no_number,
        "card": fraudsql.as_party(roles.card, engine) if "card" in roles else no_text,
        "merchant": fraudsql.as_party(roles.merchant, engine) if "merchant" in roles else no_text,
        "currency": "lower(" ~ fraudsql.as_code(roles.currency, engine) ~ ")" if "currency" in roles else no_text,
    }) }}
{% endmacro %}


{# Any other column that features are made from: a double, or the text of a category. A date counts in days `until` the time. #}
{% macro staged_value(column, engine=none) %}
    {% if column.until %}
        {{ return("(" ~ fraudsql.seconds(column.until, engine) ~ " - " ~ fraudsql.seconds(column, engine)
            ~ ") / 864e2") }}
    {% elif column.time_unit == "clock" %}
        {{ return(fraudsql.seconds(column, engine) ~ " / 36e2") }}
    {% endif %}
    {{ return(fraudsql.as_number(column, engine) if column.use == "number" else fraudsql.as_code(column, engine)) }}
{% endmacro %}


{# Several columns add up, as a debit and a credit do. #}
{% macro as_number(column, engine=none) %}
    {% set terms = [] %}
    {% for part in column.get("parts", [column]) %}
        {% do terms.append("cast(" ~ fraudsql.quote(part.name, engine) ~ " as double)") %}
    {% endfor %}
    {{ return(terms[0] if not terms[1:] else "case when coalesce({0}) is not null then coalesce({1}, 0) end".format(
        terms | join(", "), terms | join(", 0) + coalesce(")
    )) }}
{% endmacro %}


{# An id keeps its type, unless it is in several columns. #}
{% macro id_value(id) %}
    {{ return(fraudsql.as_key(id) if id.parts else fraudsql.quote(id.name)) }}
{% endmacro %}


{# A card or a merchant: its key, which is the same for the texts 59.0 and 59. #}
{% macro as_party(column, engine=none) %}
    {% set key = fraudsql.as_key(column, engine) %}
    {{ return(key if column.type != "text" or column.parts
        else "case when {0} like '%.0' and {1} then split_part({0}, '.', 1) else {0} end".format(
        key, fraudsql.dialect(engine).matches(key, "'^[0-9]+[.]0$'")
    )) }}
{% endmacro %}


{# A code is the same whether a file spells it 59, 59.0 or 059. #}
{% macro as_code(column, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set key = fraudsql.as_key(dict(column, type="text") if column.type == "integer" else column, engine) %}
    {{ return("case when {0} then {1} else {2} end".format(
        sql.matches(key, "'^-?[0-9]{1,18}([.]0*|,0)?$'"),
        sql.as_text("cast(regexp_extract(" ~ key ~ ", '^-?[0-9]+', 0) as bigint)"),
        key,
    )) }}
{% endmacro %}


{# What as_code() gave, with the zeros in front that the column's codes had in training. #}
{% macro with_zeros(code, column, engine=none) %}
    {{ return("case when {0} and length({1}) < {2} then lpad({1}, {2}, '0') else {1} end".format(
        fraudsql.dialect(engine).matches(code, "'^[0-9]+$'"), code, column.width
    ) if column.width else code) }}
{% endmacro %}


{# A value that names something, as text: without stray spaces, and 7.0 the same as 7. #}
{% macro as_key(column, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set name = fraudsql.quote(column.name, engine) %}
    {% if column.parts %}
        {% set keys = [] %}
        {% for part in column.parts %}
            {% do keys.append(fraudsql.as_party(part, engine)) %}
        {% endfor %}
        {{ return("case when coalesce({0}) is not null then coalesce({1}, '') end".format(
            keys | join(", "), keys | join(", '') || '|' || coalesce(")
        )) }}
    {% elif column.type in ["integer", "number"] %}
        {% set whole = "try_cast(" ~ name ~ " as bigint)" %}
        {{ return("case when {0} = {1} then {2} else {3} end".format(
            whole, "try_cast(" ~ name ~ " as double)", sql.as_text(whole), sql.as_text(name)
        )) }}
    {% endif %}
    {{ return("nullif(trim(" ~ sql.as_text(name) ~ "), '')") }}
{% endmacro %}


{# A label, a verdict or a split as it is compared: its key in lower case. #}
{% macro as_word(column) %} {{ return("lower(" ~ fraudsql.as_key(column) ~ ")") }} {% endmacro %}


{% macro mixes_currencies(columns) %}
    {{ return(columns | selectattr("is_mixed") | list != []) }}
{% endmacro %}


{# The SQL type of a column of typed_columns(). #}
{% macro column_type(column) %}
    {{ return({"number": "double", "integer": "bigint", "text": "string"}.get(column.type, column.type)) }}
{% endmacro %}
