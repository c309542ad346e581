{% macro label_delay_seconds() %}
    {{ return(fraudsql.setting("label_delay_days") * 86400) }}
{% endmacro %}


{# A setting that holds a date, a timestamp or a number of seconds, in seconds. #}
{% macro moment(setting) %}
    {% set text = fraudsql.text(fraudsql.setting(setting)) %}
    {% set seconds = fraudsql.fetch_one(
        "select coalesce(try_cast(" ~ text ~ " as double), "
        ~ fraudsql.dialect().epoch_seconds("try_cast(" ~ text ~ " as timestamp)") ~ ") as seconds"
    ).get("seconds", 0) %}
    {% if seconds is none %}
        {% do fraudsql.fail(
            fraudsql.setting_name(setting) ~ " must be a date such as 2026-03-31, not " ~ text ~ "."
        ) %}
    {% endif %}
    {{ return(seconds) }}
{% endmacro %}
