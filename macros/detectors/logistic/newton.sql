{#
    Newton's method on each row of `pools` (see pack_pool, plus `inputs_by_feature`) for each penalty.
    Returns a dict for each model, with `fold`, `penalty`, `coefficients` and `fitted_rate`.
#}
{% macro fit_logistic_on_pools(detector, training, pools, penalties, start) %}
    {% set sql = fraudsql.dialect() %}
    {% set options = detector.options %}
    {% set first_state = fraudsql.record({
        "coefficients": fraudsql.vector(start),
        "step": fraudsql.vector([0] * start | length),
        "loss": "1e300",
        "has_converged": "false",
    }) %}
    {% set next_state = "case when state.has_converged then state else "
        ~ fraudsql._newton_turn(options.tolerance) ~ " end" %}
    {% set query %}
        with grid as ({{ fraudsql._penalty_grid(penalties, start | length) }})

        select
            fold,
            penalty,
            {{ fraudsql.dot("weights", "labels") }} as fraud_weight,
            {{ fraudsql.iterate(options.max_steps, first_state, next_state) }} as fit
        from {{ pools }} cross join grid
    {% endset %}

    {% set models = fraudsql.fetch(query) | sort(attribute="fold,penalty") %}
    {% for model in models %}
        {% do fraudsql._fail_to_converge(detector) if not model.fit["has_converged"] %}
        {% set weight = model.fraud_weight + fraudsql.sampled_authentic_weight(training, options, model.fold) %}
        {% set coefficients = zip(model.fit["coefficients"], model.fit["step"]) | map("sum") | list %}
        {% do model.update(coefficients=coefficients, fitted_rate=model.fraud_weight / weight) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}


{# Each penalty, and the vector `ridge` that gives it to every coefficient but the intercept. #}
{% macro _penalty_grid(penalties, terms) %}
    {% set sql = fraudsql.dialect() %}
    select
        penalty,
        {{ sql.transform(sql.series(1, terms), "term", "case when term = 1 then 0e0 else penalty end") }}
        as ridge
    from (select {{ sql.explode(fraudsql.vector(penalties)) }} as penalty) as penalties
{% endmacro %}


{#
    Tries the pending step. If the loss rises the step is halved; else it is taken, and the next is
    found. Convergence is quadratic: after a last step of length s, the error is about s^2.
#}
{% macro _newton_turn(tolerance) %}
    {% set for_each = fraudsql.for_each %}
    {% set losses = for_each("i", "labels", fraudsql.log_loss("margins[i]", "labels[i]")) %}
    {% set residuals = for_each("i", "labels", "weights[i] * (labels[i] - 1 / (1 + exp(-margins[i])))") %}
    {% set pull = fraudsql.let({"residuals": residuals}, fraudsql.matrix_times("inputs_by_feature", "residuals")) %}

    {% set advance = fraudsql.let(
        {"step": fraudsql._newton_step(pull)},
        fraudsql.record({
            "coefficients": "trial",
            "step": "step",
            "loss": "loss",
            "has_converged": fraudsql.dot("step", "step") ~ " < " ~ fraudsql.number(tolerance),
        }),
    ) %}
    {% set halve = fraudsql.record({
        "coefficients": "state.coefficients",
        "step": for_each("j", "ridge", "state.step[j] / 2"),
        "loss": "state.loss",
        "has_converged": "false",
    }) %}

    {{ return(fraudsql.let(
        {
            "trial": for_each("j", "ridge", "state.coefficients[j] + state.step[j]"),
            "margins": fraudsql.matrix_times("inputs", "trial"),
            "loss": fraudsql.dot("weights", losses) ~ " + " ~ fraudsql._ridge_loss("trial"),
        },
        "case when loss <= state.loss * (1 + 1e-12) then " ~ advance ~ " else " ~ halve ~ " end",
    )) }}
{% endmacro %}


{# Solves hessian * step = pull - ridge * trial, where pull = Z' (weight * (label - p)). #}
{% macro _newton_step(pull) %}
    {% set descent = fraudsql.let(
        {"pull": pull}, fraudsql.for_each("j", "ridge", "pull[j] - ridge[j] * trial[j]")
    ) %}
    {{ return(fraudsql.solve(fraudsql._logistic_hessian(), descent)) }}
{% endmacro %}


{# Z' diag(weight * p * (1 - p)) Z + diag(ridge), at a pool's `margins`. #}
{% macro _logistic_hessian() %}
    {% set curvature = "weights[i] * " ~ fraudsql._logistic_curvature("margins[i]") %}
    {{ return(fraudsql.ridged_gram_matrix("inputs_by_feature", fraudsql.for_each("i", "labels", curvature), "ridge")) }}
{% endmacro %}


{# ln(1 + e^m) - label * m, in a form that cannot overflow. #}
{% macro log_loss(margin, label) %}
    {{ return("(greatest({0}, 0e0) - {1} * {0} + ln(1 + exp(-abs({0}))))".format(margin, label)) }}
{% endmacro %}


{# p * (1 - p), which stays above 0 where 1 - p would round to it. #}
{% macro _logistic_curvature(margin) %}
    {{ return("(1 / (2 + 2 * cosh(least(abs(" ~ margin ~ "), 4e1))))") }}
{% endmacro %}


{% macro _ridge_loss(coefficients) %}
    {% set terms = fraudsql.for_each("j", "ridge", "ridge[j] * {0}[j] * {0}[j] / 2".format(coefficients)) %}
    {{ return(fraudsql.dialect().list_sum(terms)) }}
{% endmacro %}


{% macro _fail_to_converge(detector) %}
    {% do fraudsql.fail(
        detector.name ~ " did not converge in " ~ detector.options.max_steps
        ~ " steps. Raise its option penalty or max_steps."
    ) %}
{% endmacro %}
