{#
    Sub-sampled Newton: the loss and the gradient come from the whole sample, so the steps end at
    its optimum, but the Hessian comes from a pool, so a step costs one cheap pass. When the steps
    shrink too slowly, the Hessian is estimated again from a larger pool.
#}
{% macro _converge_on_whole_sample(detector, training, model, pools, size) %}
    {% set options = detector.options %}
    {% set sample = fraudsql.draw_sample(training, options, folds=[0]) %}
    {% set search = namespace(pools=pools, size=2 * size, accepted=none, trial=model.coefficients) %}

    {% for _ in range(options.max_steps) %}
        {% set point = fraudsql.fetch_one(
            fraudsql._whole_sample_step(training, sample, search.pools, model.penalty, search.trial)
        ) %}
        {% if point.step_length < options.tolerance %} {{ return(point.next_trial) }} {% endif %}

        {% set accepted = search.accepted %}
        {% if accepted and not point.loss <= accepted.loss * (1 + 1e-12) %}
            {% set search.trial = fraudsql._midpoint(accepted.coefficients, search.trial) %}
        {% elif accepted and point.step_length > accepted.step_length / 2 %}
            {% set search.size = [2 * search.size, 16 * size] | min %}
            {% set search.pools = fraudsql._curvature_pool(training, sample, point.row_count, search.trial, search.size) %}
            {% set search.accepted = none %}
        {% else %}
            {% set search.accepted = dict(point, coefficients=search.trial) %}
            {% set search.trial = point.next_trial %}
        {% endif %}
    {% endfor %}
    {% do fraudsql._fail_to_converge(detector) %}
{% endmacro %}


{# One pass: the loss at these coefficients, and where Newton's step from them leads. #}
{% macro _whole_sample_step(training, sample, pools, penalty, coefficients) %}
    {% set sql = fraudsql.dialect() %}
    {% set scores = fraudsql.numbered_step("z_", fraudsql.standard_scores(training.features)) %}
    {% set inputs = ["1e0"] + scores | list %}
    {% set sums = [] %}
    {% for input in inputs %} {% do sums.append("sum(residual * " ~ input ~ ")") %} {% endfor %}
    {% set step = fraudsql.let(
        {"margins": fraudsql.matrix_times("inputs", "trial")}, fraudsql._newton_step("whole_pull")
    ) %}
    with
        scaled as (
            select is_fraud, weight, {{ fraudsql.select_list(scores) }}
            from {{ sample }} as sample_rows
        ),

        margins as (
            select *, {{ fraudsql.linear_combination(coefficients, inputs) }} as margin from scaled
        ),

        residuals as (
            select *, weight * (is_fraud - {{ fraudsql.sigmoid("margin") }}) as residual
            from margins
        ),

        totals as (
            select
                count(*) as row_count,
                sum(weight * {{ fraudsql.log_loss("margin", "is_fraud") }}) as data_loss,
                {{ sql.list(sums | join(", ")) }} as whole_pull,
                {{ fraudsql.vector(coefficients) }} as trial
            from residuals
        ),

        grid as ({{ fraudsql._penalty_grid([penalty], coefficients | length) }}),

        steps as (
            select
                row_count,
                trial,
                data_loss + {{ fraudsql._ridge_loss("trial") }} as loss,
                {{ step }} as step
            from totals
            cross join grid
            cross join {{ pools }}
            where fold = 0
        )

    select
        row_count,
        loss,
        sqrt({{ fraudsql.dot("step", "step") }}) as step_length,
        {{ fraudsql.for_each("j", "step", "trial[j] + step[j]") }} as next_trial
    from steps
{% endmacro %}


{# Rows drawn in proportion to what they add to the trace of the Hessian. #}
{% macro _curvature_pool(training, sample, row_count, coefficients, size) %}
    {% set margin = fraudsql.logistic_margin(training.features, coefficients) %}
    {% set priority = "weight * " ~ fraudsql._logistic_curvature(margin) ~ " * " ~ fraudsql._mean_square(training.features) %}
    {% set rows %}
        (
            select fold, row_hash, is_fraud, weight / _chance as weight, {{ training.features | map(attribute="feature") | join(", ") }}
            from {{ fraudsql.draw_by_priority(sample, row_count, priority, size) }} as drawn
        )
    {% endset %}
    {{ return(fraudsql._logistic_pools(training, rows)) }}
{% endmacro %}


{% macro _midpoint(start, end) %}
    {% set middle = [] %}
    {% for first, second in zip(start, end) %}
        {% do middle.append((first + second) / 2) %}
    {% endfor %}
    {{ return(middle) }}
{% endmacro %}
