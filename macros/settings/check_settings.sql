{% macro check_settings() %}
    {% do fraudsql.check_values_of(fraudsql.given_settings()) %}

    {% for name in fraudsql.backtest_names() if name not in ["all"] + fraudsql.chosen_detectors() %}
        {% do fraudsql.fail(
            fraudsql.setting_name("backtest_detectors") ~ " must be all, or among "
            ~ fraudsql.chosen_detectors() | join(", ") ~ ", not " ~ name ~ "."
        ) %}
    {% endfor %}
    {% if fraudsql.setting("backtest_until") is not none %}
        {% do fraudsql.moment("backtest_until") %}
    {% endif %}
    {% if fraudsql.setting("split") and fraudsql.setting("split_column") %}
        {% do fraudsql.fail(
            "set " ~ fraudsql.setting_name("split") ~ " or "
            ~ fraudsql.setting_name("split_column") ~ ", not both."
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_values_of(given) %}
    {% set known = fraudsql.settings() %}
    {% for name in given %}
        {% if name not in known %}
            {% do fraudsql.fail(
                "there is no setting fraudsql_" ~ name ~ ". The settings are " ~ known | sort | join(", ") ~ "."
            ) %}
        {% endif %}
        {% set value = fraudsql.setting(name, given) %}
        {% set is_valid, expected = (true, "") if value is none else fraudsql._allows(known[name], value) %}
        {% if not is_valid %}
            {% do fraudsql.fail(fraudsql.setting_name(name) ~ " must be " ~ expected ~ ", not " ~ value ~ ".") %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# (whether a setting's kind allows the value, what it allows). #}
{% macro _allows(about, value) %}
    {% set low, high = about.get("range", [0, 0]) %}
    {% set choices = about.get("choices", [true, false]) %}
    {% set number = value if value is number else -1 %}
    {% set entries = value.values() | list if value is mapping else [none] %}
    {% set kinds = {
        "choice": (value in choices, choices | join(" or ")),
        "switch": (value in choices, "true or false"),
        "count": (value is integer and low <= value <= high, "a whole number from " ~ low ~ " to " ~ high),
        "share": (0 < value | float(0) < 1, "above 0 and below 1"),
        "precision": (0 < value | float(0) <= 1, "above 0 and at most 1"),
        "number": (0 < number < 1e100, "a number above 0"),
        "quantity": (0 <= number < 1e100, "0 or more"),
        "options": (not entries | reject("mapping") | list, "options by detector, such as {boosting: {depth: 3}}"),
        "features": (value is mapping, "SQL expressions or aggregates by name, such as {large: amount > 220}"),
        "rules": (not entries | reject("string") | list, "SQL conditions by name, such as {large: amount > 220}"),
    } %}
    {{ return(kinds.get(about.kind, (true, ""))) }}
{% endmacro %}
