{# A user's value in a message: short, and with no more of a card number than its last digits. #}
{% macro shown(value) %}
    {{ return("'" ~ fraudsql.masked(value) | truncate(60, true) ~ "'") }}
{% endmacro %}


{# Cuts twelve digits or more, in one run or in the groups printed on a card, to the last four. #}
{% macro masked(value, mark="...") %}
    {{ return(modules.re.sub(
        "(?:\\d[ -]?){8,}(\\d)[ -]?(\\d)[ -]?(\\d)[ -]?(\\d)", mark ~ "\\1\\2\\3\\4", value | string
    )) }}
{% endmacro %}
