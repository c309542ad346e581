{# Arithmetic on lists of parameters, in Jinja. #}
{% macro dot_product(left, right) %}
    {% set total = namespace(value=0) %}
    {% for a, b in zip(left, right) %} {% set total.value = total.value + a * b %} {% endfor %}
    {{ return(total.value) }}
{% endmacro %}


{# left + factor * right #}
{% macro add_multiple(left, factor, right) %}
    {% set sums = [] %}
    {% for a, b in zip(left, right) %} {% do sums.append(a + factor * b) %} {% endfor %}
    {{ return(sums) }}
{% endmacro %}


{% macro multiple_of(vector, factor) %}
    {{ return(fraudsql.add_multiple([0] * vector | length, factor, vector)) }}
{% endmacro %}
