{#
    A network with one hidden layer, on standard scores z held within plus or minus `clip`:

        logit = output_bias + sum over units of output_weight * max(0, bias + weights . z)

    `pool`, `steps` and `weight_decay` size themselves to the data unless they are given.
#}
{% macro about_neural() %}
    {{ return({
        "needs_labels": true,
        "has_folds": true,
        "options": {
            "units": 32,
            "clip": 5,
            "pool": none,
            "batch": 128,
            "steps": none,
            "learning_rate": 0.02,
            "weight_decay": none,
        },
    }) }}
{% endmacro %}
