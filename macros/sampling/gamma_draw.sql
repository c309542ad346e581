{# A Gamma(shape, 1) draw for a whole shape, 0 for shape 0: Wilson and Hilferty's cubed normal. #}
{% macro gamma_draw(shape, key, purpose) %}
    {% set normal = "sqrt(-2 * ln(" ~ fraudsql.uniform(key, purpose ~ " radius") ~ ")) * cos(2 * pi() * "
        ~ fraudsql.uniform(key, purpose ~ " angle") ~ ")" %}
    {{ return(
        "({0} * power(greatest(1 - 1e0 / {1} + {2} / sqrt({1}), 0), 3))".format(
            shape, "(9 * greatest(" ~ shape ~ ", 1))", normal
        )
    ) }}
{% endmacro %}
