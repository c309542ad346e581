{#
    Adam, taking the batches in turn. The loop's `state` holds both layers, and `turn` counts from 1.
    Returns each fold's network.
#}
{% macro _train_networks(batches, options, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set first_state = fraudsql.record({
        "hidden": fraudsql._random_layer("hidden", options.units, features + 1),
        "output": fraudsql._random_layer("output", 1, options.units + 1),
    }) %}
    {% set gradients = fraudsql._let(
        {
            "hidden": "state.hidden.weights",
            "output": sql.element_at("state.output.weights", 1),
            "batch": sql.element_at("batches", "turn % batch_count + 1"),
        },
        fraudsql._network_gradients("batch"),
    ) %}
    {% set next_state = fraudsql._let(
        {"gradients": gradients},
        fraudsql.record({
            "hidden": fraudsql._adam_step("state.hidden", "gradients.hidden", options),
            "output": fraudsql._adam_step("state.output", "gradients.output", options),
        }),
    ) %}
    with
        trained as (
            select
                fold,
                {{ sql.reduce(sql.series(1, options.steps), first_state, "state", "turn", next_state) }}
                as network
            from {{ batches }}
        )

    select
        fold,
        network.hidden.weights as hidden,
        {{ sql.element_at("network.output.weights", 1) }} as output
    from trained
{% endmacro %}


{# Uniform weights with a variance of 1 / (2 * inputs), the same in every fold, and moments of 0. #}
{% macro _random_layer(name, units, inputs) %}
    {% set sql = fraudsql.dialect() %}
    {% set draw = fraudsql.uniform("u * " ~ inputs ~ " + j", name ~ " weights") %}
    {% set fields = {} %}
    {% for field, value in [
        ("weights", "(2 * " ~ draw ~ " - 1) * sqrt(1.5e0 / " ~ inputs ~ ")"),
        ("first_moment", "0e0"),
        ("second_moment", "0e0"),
    ] %}
        {% do fields.update({field: sql.transform(sql.series(1, units), "u", sql.transform(sql.series(1, inputs), "j", value))}) %}
    {% endfor %}
    {{ return(fraudsql.record(fields)) }}
{% endmacro %}


{#
    One step of Adam for a layer. The moments are running means of the gradient and of its square,
    corrected for their start at 0. The learning rate falls to 0 in a straight line.
#}
{% macro _adam_step(layer, loss_gradient, options) %}
    {% set number = fraudsql.number %}
    {% set rate = "%s * (1 - (turn - 1e0) / %d) * sqrt(1 - power(0.99e0, turn)) / (1 - power(0.9e0, turn))"
        | format(number(options.learning_rate), options.steps) %}
    {% set each_weight = fraudsql._each_weight %}
    {{ return(fraudsql._let(
        {
            "gradient": each_weight(layer, "%s[u][j] + %s * %s.weights[u][j]" | format(loss_gradient, number(options.weight_decay), layer)),
            "first_moment": each_weight(layer, "0.9e0 * " ~ layer ~ ".first_moment[u][j] + 0.1e0 * gradient[u][j]"),
            "second_moment": each_weight(layer, "0.99e0 * " ~ layer ~ ".second_moment[u][j] + 0.01e0 * power(gradient[u][j], 2)"),
            "rate": rate,
        },
        fraudsql.record({
            "weights": each_weight(layer, layer ~ ".weights[u][j] - rate * first_moment[u][j] / (sqrt(second_moment[u][j]) + 1e-8)"),
            "first_moment": "first_moment",
            "second_moment": "second_moment",
        }),
    )) }}
{% endmacro %}


{% macro _each_weight(layer, element) %}
    {{ return(fraudsql._for_each("u", layer ~ ".weights", fraudsql._for_each("j", layer ~ ".weights[u]", element))) }}
{% endmacro %}
