{# The columns behind `transactions` or, given stg_columns, those that have yet to pass the gate. #}
{% macro input_columns(relation=none) %}
    {{ return(fraudsql.fetch(
        "select * from " ~ (relation or ref("fraudsql", "input_columns")) ~ " order by position"
    )) }}
{% endmacro %}


{# The columns that `transactions` makes itself. An input with such a name gets a number. #}
{% macro reserved_names() %}
    {{ return({}.fromkeys([
        "transaction_id", "is_fraud", "split", "is_reviewed", "row_hash", "time_seconds", "occurred_at", "amount",
        "card", "merchant", "day", "hour", "minute", "second", "log_amount", "is_refund",
        "fraudsql_row", "fraudsql_split", "fraudsql_part",
    ], true)) }}
{% endmacro %}


{#
    What `transactions` computes from one input row, as {name: SQL}. Saved models use the same
    expressions, so a new row is staged just as a training row was.
#}
{% macro staged_values(columns, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set missing = fraudsql.number(none) %}
    {% set seconds = fraudsql.seconds(roles.time, engine) if "time" in roles else missing %}
    {% set amount = fraudsql.as_number(roles.amount, engine) if "amount" in roles else missing %}
    {% set values = {
        "time_seconds": seconds,
        "occurred_at": sql.from_epoch_seconds(seconds if roles.get("time", {}).holds_dates else missing),
        "amount": amount,
    } %}
    {% for role in ["card", "merchant"] %}
        {% do values.update({
            role: fraudsql.as_key(roles[role], engine) if role in roles else sql.as_text("null")
        }) %}
    {% endfor %}

    {% do values.update(Day="cast(floor(" ~ seconds ~ " / 86400) as int)") %}
    {% for name, length, count in [("Hour", 3600, 24), ("Minute", 60, 60), ("Second", 1, 60)] %}
        {% do values.update({
            name: "cast(floor({0} / {1}) - {2} * floor({0} / {3}) as int)".format(
                seconds, length, count, length * count
            )
        }) %}
    {% endfor %}

    {# A refund counts by its size, and is_refund keeps its sign. #}
    {% do values.update(
        log_amount="log10(abs(" ~ amount ~ ") + 1e-3)",
        is_refund="cast(" ~ amount ~ " < 0 as int)",
    ) %}

    {% for column in columns if column.use %}
        {% do values.update({
            column.staged_name: fraudsql.as_number(column, engine) if column.use == "number"
            else fraudsql.as_key(column, engine)
        }) %}
    {% endfor %}
    {{ return(values) }}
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
