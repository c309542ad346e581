{#
    A number from 0 to 2^31 that depends only on a row's own values: not on its label or place, the
    order of columns, the file format or the engine. It is a sum of integer products modulo a
    prime, which is 25 times as fast as md5. `uniform` mixes it before any use.
#}
{% macro row_hash(columns) %}
    {% set prime = fraudsql.hash_prime() %}
    {% set terms = [] %}
    {% for column in columns if column.role not in ["label", "split_column", "ignored"]
        and column.type != "other" and not fraudsql.is_index(column)
    %}
        {# With multipliers below 2^20, the sum over 2,000 columns fits 64 bits. #}
        {% set multiplier = fraudsql.text_hash(column.role or column.name | trim | lower) % 1048573 + 1 %}
        {% do terms.append(
            "coalesce(" ~ fraudsql._value_hash(column) ~ " % " ~ prime ~ ", 1) * " ~ multiplier
        ) %}
    {% endfor %}
    {{ return("({0} % {1} + {1}) % {1}".format(fraudsql.add_up(terms or ["0"]), prime)) }}
{% endmacro %}


{# The hash of what a detector can see of a row. Copies share it, whatever their ids. #}
{% macro split_hash(columns) %}
    {{ return(fraudsql.row_hash(
        columns | rejectattr("role", "in", ["id", "label_time"]) | rejectattr("left_out") | list
    )) }}
{% endmacro %}


{% macro _value_hash(column) %}
    {% set sql = fraudsql.dialect() %}
    {% if column.type != "text" or column.role == "time" %}
        {{ return(fraudsql._number_hash(fraudsql.seconds(column))) }}
    {% endif %}
    {# Digits hash alike whether a format stores them as text or as a number. #}
    {% set text = fraudsql.as_key(column) %}
    {% set number = "try_cast(" ~ text ~ " as double)" %}
    {{ return("case when {0} then {1} else {2} end".format(
        sql.is_finite(number),
        fraudsql._number_hash(number),
        sql.hexadecimal_to_integer("substr(md5(" ~ text ~ "), 1, 12)"),
    )) }}
{% endmacro %}


{#
    Rounds to 24 binary places (44 for a tiny number), so that readers which differ in a double's
    last bit agree. The offset keeps round decimals away from the edge of a rounding step.
#}
{% macro _number_hash(number) %}
    {{ return((
        "cast(floor(case when abs({0}) >= 1e11 then {0} % 2147483647e0"
        ~ " when abs({0}) < 1e-3 then {0} * 17592186044416e0"
        ~ " else {0} * 16777216e0 end + 371e-3) as bigint)"
    ).format(number)) }}
{% endmacro %}


{# An order for rows whose hashes are equal by chance, so that their ids are the same in every run. #}
{% macro tie_breakers(columns) %}
    {% set names = ["time_seconds", "amount"] %}
    {% for column in (columns | selectattr("use") | list)[:8] %}
        {% do names.append(fraudsql.quote(column.staged_name)) %}
    {% endfor %}
    {{ return((names + ["is_fraud"]) | join(", ")) }}
{% endmacro %}
