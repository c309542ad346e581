{#
    Fitted numbers, written into SQL. A model has thousands, so they are formatted in place, with
    the 17 digits that bring a double back exactly.
#}
{% macro vector(numbers, engine=none) %}
    {{ return(fraudsql.dialect(engine).list((["%.16e"] * numbers | length) | join(", ") | format(*numbers))) }}
{% endmacro %}


{# The sum of coefficient * term, from a list of numbers and a list of SQL terms. #}
{% macro linear_combination(coefficients, terms) %}
    {% set products = [] %}
    {% for coefficient, term in zip(coefficients, terms) if coefficient != 0 %}
        {% do products.append("%.16e * %s" | format(coefficient, term)) %}
    {% endfor %}
    {{ return(fraudsql.add_up(products)) }}
{% endmacro %}


{#
    A matrix of numbers times a vector of SQL terms, for a scoring plan: `products` has the SQL of
    each row's product, which may read the column `alias` that `steps` adds. Plain arithmetic runs
    fastest, but a large matrix would take longer to plan than to run, so it is written as lists.
#}
{% macro plan_product(matrix, terms, alias, engine) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set is_large = matrix | length * terms | length > 2500 %}
    {% set products = [] %}
    {% for row in matrix %}
        {% do products.append(
            sql.dot(fraudsql.vector(row, engine), alias) if is_large else fraudsql.linear_combination(row, terms)
        ) %}
    {% endfor %}
    {{ return({"steps": [{alias: sql.list(terms | join(", "))}] if is_large else [], "products": products}) }}
{% endmacro %}


{# {prefix1: first, prefix2: second, ...}: a step of a plan. #}
{% macro numbered_step(prefix, expressions) %}
    {% set step = {} %}
    {% for expression in expressions %}
        {% do step.update({prefix ~ loop.index: expression}) %}
    {% endfor %}
    {{ return(step) }}
{% endmacro %}
