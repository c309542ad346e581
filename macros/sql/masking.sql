{# A user's value in a message: short, and with no more of a card number than its last digits. #}
{% macro shown(value) %}
    {{ return("'" ~ fraudsql.masked(value) | truncate(60, true) ~ "'") }}
{% endmacro %}


{#
    Cuts each card number in a text to its last four digits. That is a run of twelve digits or more,
    the groups printed on a card, or fifteen digits with one kind of separator. Dates, decimals and
    addresses have other shapes, and stay whole.
#}
{% macro masked(value, mark="...") %}
    {% set gap = "[-\\s._/\u2010-\u2015]{1,3}" %}
    {% set card = [
        "\\d[.,]\\d{11,}(?=[eE]\\+?1\\d)",
        "\\d{4}(?:" ~ gap ~ "\\d{4}){3,}(?:" ~ gap ~ "\\d{3})?(?!\\d)",
        "\\d{4}" ~ gap ~ "\\d{6}" ~ gap ~ "\\d{4,5}(?!\\d)",
        "\\d{12,}",
        "(?:\\d ?){14,}\\d",
        "(?:\\d-?){14,}\\d",
        "(?=\\d+\\.\\d+\\.\\d)(?:\\d\\.?){14,}\\d",
        "\\d{4}(?:" ~ gap ~ "\\d{4}){2}(?:" ~ gap ~ "\\d{1,3})?(?!\\d)",
    ] | join("|") %}
    {% set decimal = "(?<![\\w.])\\d{1,11}\\.\\d+(?!\\.?\\d)" %}
    {% set text, parts = value | string, [] %}
    {% set done = namespace(until=0) %}
    {% for found in modules.re.finditer("(?<!\\d)(?:(" ~ card ~ ")|" ~ decimal ~ ")", text) if found[1] %}
        {% do parts.append(text[done.until:found.start()] ~ mark ~ modules.re.sub("\\D", "", found[1])[-4:]) %}
        {% set done.until = found.end() %}
    {% endfor %}
    {{ return(parts | join ~ text[done.until:]) }}
{% endmacro %}
