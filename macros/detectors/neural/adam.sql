{#
    Each fold's pool, whole and dealt into `batches` of about `size` rows. Rows are dealt before they
    are packed, because slicing a packed pool copies all of it for each batch.
#}
{% macro _cut_into_batches(pool, inputs, size) %}
    {% set sql = fraudsql.dialect() %}
    {% set batch = fraudsql.record({
        "place": "place", "inputs": "inputs", "inputs_by_feature": fraudsql.transpose("inputs"), "labels": "labels"
    }) %}
    with
        dealt as (
            select
                *,
                floor(
                    {{ fraudsql.uniform("row_hash", "batch") }}
                    * ceil(count(*) over (partition by fold) / {{ size }})
                ) as place
            from {{ pool }}
        ),

        batched as (
            select fold, count(*) as batch_count, {{ sql.sorted_list(batch) }} as batches
            from ({{ fraudsql.pack_pool("dealt", inputs, "fold, place") }}) as packed_batches
            group by fold
        )

    select fold, labels, weights, inputs, batch_count, batches
    from ({{ fraudsql.pack_pool(pool, inputs) }}) as pools
    inner join batched using (fold)
{% endmacro %}


{# Adam, taking the batches in turn. Returns each fold's network, and its logits on its pool. #}
{% macro _train_networks(batches, options, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set first_state = fraudsql.record({
        "hidden": fraudsql._random_layer("hidden", options.units, features + 1),
        "output": fraudsql._random_layer("output", 1, options.units + 1),
    }) %}
    {% set gradients = fraudsql.let(
        {
            "hidden": "state.hidden.weights",
            "output": sql.element_at("state.output.weights", 1),
            "batch": sql.element_at("batches", "turn % batch_count + 1"),
        },
        fraudsql._network_gradients("batch"),
    ) %}
    {% set next_state = fraudsql.let(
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
                labels,
                weights,
                inputs,
                {{ fraudsql.iterate(options.steps, first_state, next_state) }} as network
            from {{ batches }}
        ),

        layers as (
            select
                fold,
                labels,
                weights,
                inputs,
                network.hidden.weights as hidden,
                {{ sql.element_at("network.output.weights", 1) }} as output
            from trained
        )

    select
        fold,
        labels,
        weights,
        hidden,
        output,
        {{ fraudsql.matrix_times(fraudsql._activations("inputs"), "output") }} as logits
    from layers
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
    {{ return(fraudsql.let(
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
    {{ return(fraudsql.for_each("u", layer ~ ".weights", fraudsql.for_each("j", layer ~ ".weights[u]", element))) }}
{% endmacro %}
