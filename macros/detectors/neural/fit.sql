{#
    The networks of all folds are trained in one statement, on the frauds and a pool of hard
    authentic rows. They learn from it unweighted, because a few heavy rows would make the gradients
    of small batches too noisy. Their logits are then calibrated with the weights.
#}
{% macro fit_neural(detector, training) %}
    {% set detector = dict(detector, options=fraudsql._sized_neural_options(detector, training)) %}
    {% set options = detector.options %}

    {% set rows = fraudsql.draw_sample(
        training, {}, frauds=(options.pool + 1) // 2, authentic=options.pool,
        priority=fraudsql._neural_priority(detector, training),
    ) %}
    {% set inputs = ["1e0"] + fraudsql.standard_scores(training.features, options.clip) %}
    {% set scaled %}
        select fold, row_hash, is_fraud, weight, {{ fraudsql.dialect().list(inputs | join(", ")) }} as input
        from {{ rows }} as drawn
    {% endset %}
    {% set pool = fraudsql.work_table("neural_pool", scaled) %}
    {% set batches = fraudsql.work_table("neural_batches", fraudsql._cut_into_batches(pool, options.batch)) %}
    {% set networks = fraudsql.work_table(
        "neural_networks", fraudsql._train_networks(batches, options, training.features | length)
    ) %}

    {% set logits = fraudsql.work_table("neural_logits", fraudsql._pool_logits(pool, networks)) %}
    {% do fraudsql._check_divergence(detector, logits) %}
    {# Platt scaling: a weighted logistic regression of the label on each network's logit. #}
    {% set calibrations = fraudsql.fit_logistic_on_pool(fraudsql._as_logistic(detector), training, logits, [1], [0, 0]) %}
    {{ return(fraudsql._neural_parameters(training, options, networks, calibrations)) }}
{% endmacro %}


{#
    The pool has eight authentic rows for each fraud, within what memory allows. Training lasts five
    passes over it, and weight decay is a fixed penalty shared among its rows.
#}
{% macro _sized_neural_options(detector, training) %}
    {% set options = dict(detector.options) %}
    {% set affordable = [2000000 // (training.features | length + 30), 8000] | max %}
    {% do fraudsql.check_positive_options(detector, numbers=["clip", "learning_rate"], counts=["units", "batch"]) %}
    {% do options.update(pool=options.pool or [[8 * training.frauds[0], 8000] | max, affordable] | min) %}
    {% do fraudsql.check_positive_options(dict(detector, options=options), counts=["pool"]) %}

    {% set rows = [training.authentic[0], options.pool] | min + [training.frauds[0], options.pool // 2] | min %}
    {% do options.update(
        steps=options.steps or [[5 * rows // options.batch, 300] | max, 1500] | min,
        weight_decay=options.weight_decay or [8 / rows, 0.003] | min,
    ) %}
    {% do fraudsql.check_positive_options(dict(detector, options=options), numbers=["weight_decay"], counts=["steps"]) %}
    {{ return(options) }}
{% endmacro %}


{# The square root of a rough logistic model's probability; none if all rows fit in the pool. #}
{% macro _neural_priority(detector, training) %}
    {% if training.authentic[0] <= detector.options.pool %} {{ return(none) }} {% endif %}
    {% set pilot = fraudsql.logistic_pilot(fraudsql._as_logistic(detector), training, 10, 1500) %}
    {{ return("sqrt(" ~ fraudsql.sigmoid(fraudsql.logistic_margin(training.features, pilot.coefficients)) ~ ")") }}
{% endmacro %}


{% macro _as_logistic(detector) %}
    {{ return({"name": detector.name, "options": fraudsql.about_logistic().options}) }}
{% endmacro %}


{# Each row of the pool with its network's logit, which is the one input of the calibration. #}
{% macro _pool_logits(pool, networks) %}
    {% set sql = fraudsql.dialect() %}
    with
        logits as (
            select
                fold,
                is_fraud,
                weight,
                {{ sql.dot(fraudsql._activations("input"), "output") }} as logit
            from {{ pool }}
            inner join {{ networks }} using (fold)
        )

    select *, {{ sql.list("1e0, logit") }} as inputs
    from logits
{% endmacro %}


{# Guessing costs ln 2 a row, so a loss above 1, or one that is no number, means divergence. #}
{% macro _check_divergence(detector, logits) %}
    {% for network in fraudsql.fetch(
        "select avg(" ~ fraudsql.log_loss("logit", "is_fraud") ~ ") as loss from " ~ logits ~ " group by fold"
    ) if network.loss is none or not network.loss <= 1 %}
        {% do fraudsql.fail(
            detector.name ~ " diverged: its training loss is " ~ network.loss ~ ". Lower its option learning_rate."
        ) %}
    {% endfor %}
{% endmacro %}


{# The calibration is folded into the output layer. #}
{% macro _neural_parameters(training, options, networks, calibrations) %}
    {% set sql = fraudsql.dialect() %}
    {% set number = fraudsql.number %}
    with
        calibrations(fold, shift, slope, fitted_rate) as (
            values
                {%- for line in calibrations %}
                    (
                        {{ line.fold }},
                        {{ number(line.coefficients[0]) }},
                        {{ number(line.coefficients[1]) }},
                        {{ number(line.fitted_rate) }}
                    )
                    {{- "," if not loop.last }}
                {%- endfor %}
        ),

        units as (
            select
                fold,
                unit,
                {{ sql.element_at("hidden", "unit") }} as unit_weights,
                {{ sql.element_at("output", "unit") }} as output_weight,
                {{ sql.element_at("output", options.units + 1) }} as output_bias
            from {{ networks }}
            cross join {{ fraudsql.numbers("unit", 1, options.units) }} as numbers
        ),

        terms as ({{ fraudsql.scaling_table(training.features) }})

    select
        units.fold,
        unit,
        position,
        feature,
        mean,
        stddev,
        {{ number(options.clip) }} as clip,
        {{ sql.element_at("unit_weights", "position + 1") }} as weight,
        slope * output_weight as output_weight,
        shift + slope * output_bias as output_bias,
        fitted_rate
    from units
    inner join calibrations on units.fold = calibrations.fold
    cross join terms
{% endmacro %}
