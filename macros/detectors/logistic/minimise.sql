{#
    Fits a model for each fold and penalty, and returns them as dicts with `fold`, `penalty`,
    `coefficients` and `fitted_rate`. `pool` is a table with the columns fold, is_fraud, weight and
    the list `inputs`, whose first is the intercept's 1.
#}
{% macro fit_logistic_on_pool(detector, training, pool, penalties, start, roughness=0) %}
    {% set models = [] %}
    {% for fold in fraudsql.fetch(
        "select fold, " ~ fraudsql.repeatable_sum("weight * is_fraud", fraudsql._largest_sum(training))
        ~ " as fraud_weight from " ~ pool ~ " group by fold order by fold"
    ) %}
        {% set weight = fold.fraud_weight + fraudsql.sampled_authentic_weight(training, detector.options, fold.fold) %}
        {% for penalty in penalties %}
            {% do models.append({
                "fold": fold.fold, "penalty": penalty, "coefficients": start, "fitted_rate": fold.fraud_weight / weight
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(fraudsql._minimise_log_loss(detector, training, models, pool, roughness=roughness)) }}
{% endmacro %}


{#
    L-BFGS for all these models at once. It returns them at the optimum of their rows: those of
    `sample` if one is given, else those of the pool. A model stops at a step shorter than the
    option `tolerance`, or at one that promises to gain less than the share `roughness` of its loss.

    The Hessian only guides the steps, so it comes from the pool. It costs the square of the width,
    so a wide table renews it less often. There, and in a rough fit, the folds of a penalty share
    one, until slow progress shows that they need their own.
#}
{% macro _minimise_log_loss(detector, training, starts, pool, sample=none, roughness=0) %}
    {% set options = detector.options %}
    {% set models = [] %}
    {% for start in starts %} {% do models.append(fraudsql.lbfgs_start(start)) %} {% endfor %}
    {% set search = namespace(unfinished=models, guesses=none) %}
    {% set width = starts[0].coefficients | length %}
    {% set largest = fraudsql._largest_sum(training) %}

    {% for turn in range(options.max_steps) if search.unfinished %}
        {% set points = [fraudsql._loss_on_sample(sample, training.features, models[0].trial, largest)] if sample
            else fraudsql._losses_on_pool(pool, search.unfinished, largest) %}
        {% set moved = [] %}
        {% for model, point in zip(search.unfinished, points) %}
            {% set penalised = [0] + model.trial[1:] %}
            {% set loss = point.loss + model.penalty / 2 * fraudsql.dot_product(penalised, penalised) %}
            {% set gradient = fraudsql.add_multiple(point.gradient, model.penalty, penalised) %}
            {% do moved.append(model) if fraudsql.lbfgs_move(model, loss, gradient) %}
        {% endfor %}

        {% if turn % ([3, width // 20] | max) == 0 %}
            {% set is_shared = (width > 100 or roughness > 0) and turn < 40 %}
            {% set search.guesses = fraudsql._store_inverse_hessians(pool, search.unfinished, is_shared) %}
            {# A model's own Hessian on its own rows needs no correction: the next step is Newton's. #}
            {% for model in moved if not (is_shared or sample) %}
                {% do model.update(history=[]) %}
            {% endfor %}
        {% endif %}
        {% do fraudsql.lbfgs_next_steps(moved, search.guesses) if moved %}

        {% for model in moved %}
            {% set length = fraudsql.dot_product(model.step, model.step) ** 0.5 %}
            {% set gain = -fraudsql.dot_product(model.gradient, model.step) / 2 %}
            {% if length < options.tolerance or gain | abs < roughness * model.loss %}
                {% do model.update(coefficients=model.trial, has_converged=true) %}
            {% endif %}
        {% endfor %}
        {% set search.unfinished = models | rejectattr("has_converged") | list %}
    {% endfor %}

    {% if search.unfinished %}
        {% do fraudsql.fail(
            detector.name ~ " did not converge in " ~ options.max_steps ~ " steps. Raise its option penalty or max_steps."
        ) %}
    {% endif %}
    {{ return(models) }}
{% endmacro %}


{# A row adds about 1 at most to the loss or to a gradient, so this leaves room. #}
{% macro _largest_sum(training) %}
    {{ return(16 * (training.frauds[0] + training.authentic[0])) }}
{% endmacro %}
