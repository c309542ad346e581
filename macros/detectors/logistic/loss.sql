{#
    The log loss and its gradient at some coefficients b, before the penalty. With p = sigmoid(b . z),

        gradient[j] = sum of weight * (p - is_fraud) * z[j]

    `largest` bounds these sums (see repeatable_sum).
#}
{# ln(1 + e^m) - label * m, in a form that cannot overflow. #}
{% macro log_loss(margin, label) %}
    {{ return("(greatest({0}, 0e0) - {1} * {0} + ln(1 + exp(-abs({0}))))".format(margin, label)) }}
{% endmacro %}


{# The `loss` and `gradient` of each model's trial, on its fold of the pool. #}
{% macro _losses_on_pool(pool, models, largest) %}
    {% set sql = fraudsql.dialect() %}
    {% set width = models[0].trial | length %}
    {% set query %}
        with
            models(model, fold, coefficients) as (
                values
                    {%- for model in models %}
                        ({{ loop.index }}, {{ model.fold }}, {{ fraudsql.vector(model.trial) }}){{ "," if not loop.last }}
                    {%- endfor %}
            ),

            margins as (
                select model, is_fraud, weight, inputs, {{ sql.dot("inputs", "coefficients") }} as margin
                from {{ pool }}
                inner join models using (fold)
            ),

            residuals as (
                select
                    model,
                    inputs,
                    weight * {{ fraudsql.log_loss("margin", "is_fraud") }} as loss,
                    weight * ({{ fraudsql.sigmoid("margin") }} - is_fraud) as residual
                from margins
            ),

            losses as (
                select model, {{ fraudsql.repeatable_sum("loss", largest) }} as loss
                from residuals
                group by model
            ),

            gradients as (
                select
                    model,
                    position,
                    {{ fraudsql.repeatable_sum("residual * " ~ sql.element_at("inputs", "position"), largest) }} as gradient
                from residuals
                cross join {{ fraudsql.numbers("position", 1, width) }} as positions
                group by model, position
            )

        select loss, gradient
        from losses
        inner join gradients using (model)
        order by model, position
    {% endset %}
    {% set points = [] %}
    {% for rows in fraudsql.fetch(query) | batch(width) %}
        {% do points.append({"loss": rows[0].loss, "gradient": rows | map(attribute="gradient") | list}) %}
    {% endfor %}
    {{ return(points) }}
{% endmacro %}


{# The same for one model on its whole sample, where a column for each input is faster than a list. #}
{% macro _loss_on_sample(sample, features, coefficients, largest) %}
    {% set scores = fraudsql.numbered_step("z_", fraudsql.standard_scores(features)) %}
    {% set inputs = ["1e0"] + scores | list %}
    {% set query %}
        with
            scaled as (
                select is_fraud, weight, {{ fraudsql.select_list(scores) }} from {{ sample }} as sample_rows
            ),

            margins as (
                select *, {{ fraudsql.linear_combination(coefficients, inputs) }} as margin from scaled
            ),

            residuals as (
                select *, weight * ({{ fraudsql.sigmoid("margin") }} - is_fraud) as residual from margins
            )

        select
            {{ fraudsql.repeatable_sum("weight * " ~ fraudsql.log_loss("margin", "is_fraud"), largest) }} as loss
            {%- for input in inputs %},
                {{ fraudsql.repeatable_sum("residual * " ~ input, largest) }} as gradient_{{ loop.index0 }}
            {%- endfor %}
        from residuals
    {% endset %}
    {% set sums = fraudsql.fetch_one(query).values() | list %}
    {{ return({"loss": sums[0], "gradient": sums[1:]}) }}
{% endmacro %}
