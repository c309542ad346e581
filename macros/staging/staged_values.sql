{# The columns behind `transactions` or, from stg_columns, those that have yet to pass the gate. #}
{% macro input_columns(model="input_columns") %}
    {{ return(fraudsql.fetch("select * from " ~ fraudsql.local_ref(model) ~ " order by position")) }}
{% endmacro %}


{# The one row of the model `dataset`. #}
{% macro dataset() %}
    {{ return(fraudsql.fetch_one("select * from " ~ fraudsql.local_ref("dataset"))) }}
{% endmacro %}


{# A transaction's facts say when, how much, with which card and where. These are their types. #}
{% macro fact_types() %}
    {{ return({"time_seconds": "double", "amount": "double", "card": "text", "merchant": "text"}) }}
{% endmacro %}


{# The input columns that hold the facts. #}
{% macro fact_columns(columns) %}
    {{ return(columns | selectattr("role", "in", ["time", "amount", "card", "merchant"]) | list) }}
{% endmacro %}


{# {fact: SQL over an input row}, which is null where no column has that role. #}
{% macro facts(columns, engine=none) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set no_number, no_text = fraudsql.number(none), fraudsql.dialect(engine).as_text("null") %}
    {{ return({
        "time_seconds": fraudsql.seconds(roles.time, engine) if "time" in roles else no_number,
        "amount": fraudsql.as_number(roles.amount, engine) if "amount" in roles else no_number,
        "card": fraudsql.as_key(roles.card, engine) if "card" in roles else no_text,
        "merchant": fraudsql.as_key(roles.merchant, engine) if "merchant" in roles else no_text,
    }) }}
{% endmacro %}


{# Any other column that features are made from: a double, or the text of a category. #}
{% macro staged_value(column, engine=none) %}
    {{ return(fraudsql.as_number(column, engine) if column.use == "number" else fraudsql.as_key(column, engine)) }}
{% endmacro %}


{% macro as_number(column, engine=none) %}
    {{ return("cast(" ~ fraudsql.quote(column.name, engine) ~ " as double)") }}
{% endmacro %}


{% macro seconds(column, engine=none) %}
    {% set is_text_date = column.type == "text" and column.numbers is number
        and column.numbers < column.filled %}
    {% if column.type == "timestamp" or column.holds_dates or is_text_date %}
        {{ return(fraudsql.dialect(engine).utc_seconds(fraudsql.quote(column.name, engine))) }}
    {% endif %}
    {{ return(fraudsql.as_number(column, engine)) }}
{% endmacro %}


{# A value that names something, as text: without stray spaces, and 7.0 the same as 7. #}
{% macro as_key(column, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set name = fraudsql.quote(column.name, engine) %}
    {% if column.type in ["integer", "number"] %}
        {% set whole = "try_cast(" ~ name ~ " as bigint)" %}
        {{ return("case when {0} = {1} then {2} else {3} end".format(
            whole, "try_cast(" ~ name ~ " as double)", sql.as_text(whole), sql.as_text(name)
        )) }}
    {% endif %}
    {{ return("nullif(trim(" ~ sql.as_text(name) ~ "), '')") }}
{% endmacro %}


{# A label, a verdict or a split as it is compared: its key in lower case. #}
{% macro as_word(column) %} {{ return("lower(" ~ fraudsql.as_key(column) ~ ")") }} {% endmacro %}
