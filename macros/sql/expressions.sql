{# The sum of SQL terms, bracketed by halves so that hundreds stay within a parser's depth. #}
{% macro add_up(terms) %}
    {% if terms | length <= 32 %}
        {{ return("(" ~ (terms | join("\n + ") or "0e0") ~ ")") }}
    {% endif %}
    {% set half = terms | length // 2 %}
    {{ return("(" ~ fraudsql.add_up(terms[:half]) ~ "\n + " ~ fraudsql.add_up(terms[half:]) ~ ")") }}
{% endmacro %}


{# A relation of the whole numbers from low to high, in one named column. #}
{% macro numbers(name, low, high, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {{ return("(select " ~ sql.explode(sql.series(low, high)) ~ " as " ~ name ~ ")") }}
{% endmacro %}


{% macro sigmoid(logit) %} {{ return("(1e0 / (1e0 + exp(-(" ~ logit ~ "))))") }} {% endmacro %}


{% macro logit(probability) %}
    {{ return("ln((" ~ probability ~ ") / (1e0 - (" ~ probability ~ ")))") }}
{% endmacro %}


{# A quotient of doubles that is null where the divisor is 0, on every engine. #}
{% macro ratio(dividend, divisor) %}
    {{ return("(cast(" ~ dividend ~ " as double) / nullif(" ~ divisor ~ ", 0))") }}
{% endmacro %}
