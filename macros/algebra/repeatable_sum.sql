{#
    A sum of doubles that is the same in whatever order the rows arrive. Each term is rounded to a
    whole number of units, and whole numbers add exactly up to 2^53. The unit is `largest` / 2^53,
    so a sum that passes `largest` is still right, but its last bits may vary.
#}
{% macro repeatable_sum(term, largest) %}
    {{ return("sum(cast(floor(({0}) * {1:.3e} + 5e-1) as double)) / {1:.3e}".format(term, 2 ** 53 / largest)) }}
{% endmacro %}
