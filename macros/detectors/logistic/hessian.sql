{# Stores the inverse Hessians, one for each model or each penalty, and gives each model its `matrix`. #}
{% macro _store_inverse_hessians(pool, models, is_shared) %}
    {% set penalties = models | map(attribute="penalty") | list %}
    {% for model in models %}
        {% do model.update(matrix=penalties.index(model.penalty) if is_shared else loop.index0) %}
    {% endfor %}
    {{ return(fraudsql.work_table(
        "logistic_inverse_hessians", fraudsql._inverse_hessians(pool, models | unique(attribute="matrix") | list)
    )) }}
{% endmacro %}


{#
    A SELECT of the inverse of each model's Hessian on its fold of the pool:

        hessian[i][j] = sum of weight * p * (1 - p) * z[i] * z[j]  +  penalty where i = j

    p * (1 - p) is written as 1 / (2 + 2 cosh(margin)), which stays above 0 where 1 - p would not.
#}
{% macro _inverse_hessians(pool, models) %}
    {% set width = models[0].coefficients | length %}
    with
        models(matrix, fold, penalty, coefficients) as (
            values
                {%- for model in models %}
                    (
                        {{ model.matrix }},
                        {{ model.fold }},
                        {{ fraudsql.number(model.penalty) }},
                        {{ fraudsql.vector(model.coefficients) }}
                    ){{ "," if not loop.last }}
                {%- endfor %}
        ),

        margins as (
            select
                matrix,
                weight,
                inputs,
                {{ fraudsql.dialect().dot("inputs", "coefficients") }} as margin
            from {{ pool }}
            inner join models using (fold)
        ),

        curvatures as (
            select matrix, weight / (2 + 2 * cosh(least(abs(margin), 4e1))) as weight, inputs
            from margins
        ),

        products as ({{ fraudsql.cross_products("curvatures", width) }}),

        hessians as (
            select
                matrix, i, j, entry + case when i = j and i > 1 then penalty else 0e0 end as entry
            from products
            inner join models using (matrix)
        )

    select *
    from ({{ fraudsql.inverse("hessians", width) }}) as inverted
{% endmacro %}
