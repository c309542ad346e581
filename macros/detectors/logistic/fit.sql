{#
    Every fold and penalty is fitted on a pool of rows. The final model then takes further steps on
    its whole sample, until it has converged there.
#}
{% macro fit_logistic(detector, training) %}
    {% set options = detector.options %}
    {% set size = options.pool or fraudsql._logistic_pool_size(training) %}
    {% set penalties = fraudsql._logistic_penalties(detector) %}
    {% do fraudsql.check_positive_options(
        dict(detector, options=dict(options, pool=size)),
        numbers=["tolerance", "trim_reach"],
        counts=["pool", "max_steps", "neighbours", "neighbour_candidates", "trim_features"],
    ) %}

    {% set start = fraudsql._logistic_start(detector, training, penalties | min, size) %}
    {% set rows = fraudsql.draw_sample(training, options, frauds=size, authentic=2 * size, priority=start.priority) %}
    {% set pool = fraudsql._logistic_pool(training, rows) %}
    {# A pool that was drawn by priority only estimates its sample, so a rough optimum will do. #}
    {% set models = fraudsql.fit_logistic_on_pool(
        detector, training, pool, penalties, start.coefficients, roughness=0.001 if start.priority else 0
    ) %}

    {% do fraudsql._judge_on_held_out_rows(training, models) if penalties | length > 1 %}
    {% set penalty = fraudsql._best_penalty(models) %}
    {% set final = models | selectattr("fold", "eq", 0) | selectattr("penalty", "eq", penalty) | first %}
    {% set sample = fraudsql.draw_sample(training, options, folds=[0]) %}
    {% set converged = fraudsql._minimise_log_loss(detector, training, [final], pool, sample) %}
    {% do final.update(coefficients=converged[0].coefficients) %}

    {{ return(fraudsql._logistic_parameters(training, models, penalty)) }}
{% endmacro %}


{% macro _logistic_penalties(detector) %}
    {% set option = detector.options.penalty %}
    {% set penalties = option if option is sequence and option is not string else [option] %}
    {% if not penalties or penalties | reject("number") | list or penalties | min <= 0 %}
        {% do fraudsql.fail(
            "the penalty of " ~ detector.name ~ " must be a number above 0, or a list of them, not " ~ option ~ "."
        ) %}
    {% endif %}
    {{ return(penalties | map("float") | unique | sort) }}
{% endmacro %}


{#
    Frauds in a pool; it has twice as many authentic rows. A Hessian needs many rows per feature.
    Beyond that the pool grows with the frauds, as far as the table's width leaves it cheap.
#}
{% macro _logistic_pool_size(training) %}
    {% set width = training.features | length %}
    {{ return([1500, 10 * width, [training.frauds[0], 5000, 200000 // width] | min] | max) }}
{% endmacro %}


{#
    The start of the other fits, and the `priority` of authentic rows: those that look like fraud,
    or lie far out, move the coefficients most. A sample that fits in a pool needs neither.
#}
{% macro _logistic_start(detector, training, penalty, size) %}
    {% if detector.options.sampler == "undersample" or training.authentic[0] <= 2 * size %}
        {{ return({"coefficients": [0] * (training.features | length + 1), "priority": none}) }}
    {% endif %}

    {# The pilot has few rows, so on a wide table a weak penalty would let it overfit. #}
    {% set penalty = [penalty, training.features | length / 10] | max %}
    {% set pilot = fraudsql.logistic_pilot(detector, training, penalty, [size, 1500] | min) %}
    {% set probability = fraudsql.sigmoid(fraudsql.logistic_margin(training.features, pilot.coefficients)) %}
    {% set floor = fraudsql.number(pilot.fitted_rate ** 0.5 / 3) %}
    {{ return({
        "coefficients": pilot.coefficients,
        "priority": "(sqrt(%s) + %s) * %s" | format(probability, floor, fraudsql._mean_square(training.features)),
    }) }}
{% endmacro %}


{#
    A rough model from a small uniform pool, good enough to tell hard rows from easy ones.
    Class weights stand in for SMOTE here: they balance the classes without a search for neighbours.
#}
{% macro logistic_pilot(detector, training, penalty, size) %}
    {% set sampler = "weights" if detector.options.sampler == "smote" else detector.options.sampler %}
    {% set options = dict(detector.options, sampler=sampler, trim=false) %}
    {% set rows = fraudsql.draw_sample(training, options, frauds=size, authentic=2 * size, folds=[0]) %}
    {% set pool = fraudsql._logistic_pool(training, rows) %}
    {% set start = [0] * (training.features | length + 1) %}
    {{ return(fraudsql.fit_logistic_on_pool(
        dict(detector, options=options), training, pool, [penalty], start, roughness=0.01
    )[0]) }}
{% endmacro %}


{% macro _logistic_pool(training, rows) %}
    {% set inputs = ["1e0"] + fraudsql.standard_scores(training.features) %}
    {% set query %}
        select fold, is_fraud, weight, {{ fraudsql.dialect().list(inputs | join(", ")) }} as inputs
        from {{ rows }} as drawn
    {% endset %}
    {{ return(fraudsql.work_table("logistic_pool", query)) }}
{% endmacro %}


{% macro logistic_margin(features, coefficients) %}
    {{ return(fraudsql.linear_combination(coefficients, ["1e0"] + fraudsql.standard_scores(features))) }}
{% endmacro %}


{# The mean of a row's squared inputs, with the intercept's 1: about 1 for a usual row. #}
{% macro _mean_square(features) %}
    {% set squares = ["1e0"] %}
    {% for score in fraudsql.standard_scores(features) %}
        {% do squares.append(score ~ " * " ~ score) %}
    {% endfor %}
    {{ return(fraudsql.add_up(squares) ~ " / " ~ squares | length) }}
{% endmacro %}


{# Fold models are kept for every penalty, as the record of the search. #}
{% macro _logistic_parameters(training, models, penalty) %}
    {% set sql = fraudsql.dialect() %}
    {% set number = fraudsql.number %}
    with
        models(fold, penalty, fitted_rate, average_precision, coefficients) as (
            values
                {%- for model in models if model.fold != 0 or model.penalty == penalty %}
                    (
                        {{ model.fold }},
                        {{ number(model.penalty) }},
                        {{ number(model.fitted_rate) }},
                        {{ number(model.get("average_precision")) }},
                        {{ fraudsql.vector(model.coefficients) }}
                    ){{ "," if not loop.last }}
                {%- endfor %}
        ),

        terms as ({{ fraudsql.scaling_table(training.features) }})

    select
        fold,
        penalty,
        penalty = {{ number(penalty) }} as is_chosen,
        position,
        feature,
        mean,
        stddev,
        {{ sql.element_at("coefficients", "position + 1") }} as coefficient,
        fitted_rate,
        average_precision
    from models
    cross join terms
{% endmacro %}
