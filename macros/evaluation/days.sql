{# The date of a value of the column Day, or null where the time column only counts seconds. #}
{% macro date_of_day(day) %}
    {% set holds_dates = fraudsql.by_role(fraudsql.input_columns()).get("time", {}).holds_dates %}
    {% set seconds = "(" ~ day ~ ") * 864e2" if holds_dates else fraudsql.number(none) %}
    {{ return("cast(" ~ fraudsql.dialect().from_epoch_seconds(seconds) ~ " as date)") }}
{% endmacro %}
