{#
    L-BFGS, a quasi-Newton method. Its step is -H g, where g is the gradient and H estimates the
    inverse Hessian: a first guess, corrected by how the gradient changed over the latest steps.

    A model is a dict. It stands at `coefficients`, with a `loss` and a `gradient`, and its `step`
    leads to the `trial`. Its `history` holds five steps s, each with the change y in the gradient.
#}
{% macro lbfgs_start(model) %}
    {{ return(dict(model, trial=model.coefficients, step=none, history=[], has_converged=false)) }}
{% endmacro %}


{#
    Given the loss and the gradient at its trial, moves the model there and returns true. If the
    loss rose, it instead shortens the step to the lowest point of a parabola through both losses.
#}
{% macro lbfgs_move(model, loss, gradient) %}
    {% if model.step and not loss <= model.loss * (1 + 1e-8) %}
        {% set slope = fraudsql.dot_product(model.gradient, model.step) %}
        {% set share = -slope / (2 * (loss - model.loss - slope)) %}
        {% do fraudsql._propose(model, fraudsql.multiple_of(model.step, [0.1, share] | max)) %}
        {{ return(false) }}
    {% endif %}

    {% if model.step %}
        {% set change = fraudsql.add_multiple(gradient, -1, model.gradient) %}
        {% set curvature = fraudsql.dot_product(model.step, change) %}
        {% if curvature > 0 %}
            {% do model.update(history=model.history[-4:] + [{"s": model.step, "y": change, "sy": curvature}]) %}
        {% endif %}
    {% endif %}
    {% do model.update(coefficients=model.trial, loss=loss, gradient=gradient) %}
    {{ return(true) }}
{% endmacro %}


{#
    Gives each model its next step, by the two-loop recursion. `guesses` is a table of first guesses
    at H, as `inverse` returns them, and a model uses the one with its number in `matrix`.
#}
{% macro lbfgs_next_steps(models, guesses) %}
    {% for model in models %}
        {% do model.update(step=fraudsql.multiple_of(model.gradient, -1), alphas=[]) %}
        {% for past in model.history | reverse %}
            {% do model.alphas.insert(0, fraudsql.dot_product(past.s, model.step) / past.sy) %}
            {% do model.update(step=fraudsql.add_multiple(model.step, -model.alphas[0], past.y)) %}
        {% endfor %}
    {% endfor %}

    {% for model, guessed in zip(models, fraudsql._apply_guesses(models, guesses)) %}
        {# The guess is scaled to match the curvature along the latest step. #}
        {% set latest = model.history | last %}
        {% set scale = latest.sy / fraudsql.dot_product(latest.y, guessed.y) if latest else 1 %}
        {% do model.update(step=fraudsql.multiple_of(guessed.step, scale)) %}
        {% for past, alpha in zip(model.history, model.alphas) %}
            {% set beta = fraudsql.dot_product(past.y, model.step) / past.sy %}
            {% do model.update(step=fraudsql.add_multiple(model.step, alpha - beta, past.s)) %}
        {% endfor %}
        {% do fraudsql._propose(model, model.step) %}
    {% endfor %}
{% endmacro %}


{% macro _propose(model, step) %}
    {% do model.update(step=step, trial=fraudsql.add_multiple(model.coefficients, 1, step)) %}
{% endmacro %}


{# For each model, its guess times its step, and times its latest y. #}
{% macro _apply_guesses(models, guesses) %}
    {% set sql = fraudsql.dialect() %}
    {% set query %}
        with
            vectors(model, matrix, step, y) as (
                values
                    {%- for model in models %}
                        (
                            {{ loop.index }},
                            {{ model.matrix }},
                            {{ fraudsql.vector(model.step) }},
                            {{ fraudsql.vector(model.history[-1].y if model.history else model.step) }}
                        ){{ "," if not loop.last }}
                    {%- endfor %}
            )

        select {{ sql.dot("entries", "step") }} as step, {{ sql.dot("entries", "y") }} as y
        from vectors
        inner join {{ guesses }} using (matrix)
        order by model, position
    {% endset %}
    {% set products = [] %}
    {% for rows in fraudsql.fetch(query) | batch(models[0].step | length) %}
        {% do products.append({"step": rows | map(attribute="step") | list, "y": rows | map(attribute="y") | list}) %}
    {% endfor %}
    {{ return(products) }}
{% endmacro %}
