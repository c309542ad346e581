{# Stops unless each named option is a number above 0, and each of `counts` a whole one. #}
{% macro check_positive_options(detector, numbers=[], counts=[]) %}
    {% for name in numbers + counts %}
        {% set value = detector.options[name] %}
        {% if not (value is integer or value is float and name in numbers) or value <= 0 %}
            {% do fraudsql.fail(
                "the option " ~ name ~ " of " ~ detector.name ~ " must be a "
                ~ ("whole " if name in counts) ~ "number above 0, not " ~ value ~ "."
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
