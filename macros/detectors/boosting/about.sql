{# Gradient-boosted trees on log loss. An option left at none sizes itself to the data. #}
{% macro about_boosting() %}
    {{ return({
        "options": {
            "rounds": none,
            "trees_per_round": none,
            "depth": none,
            "width": none,
            "learning_rate": none,
            "patience": 12,
            "l2": none,
            "min_hessian": 0.3,
            "min_gain": none,
            "max_step": none,
            "features_per_node": none,
            "features_per_tree": none,
            "bins": none,
            "pool_rows": none,
            "row_share": none,
            "small_gradient": none,
        },
        "needs_labels": true,
        "has_folds": true,
        "is_favourite": true,
    }) }}
{% endmacro %}


{# The frauds, not the rows, set how much there is to learn. #}
{% macro _boosting_options(detector, training) %}
    {% set frauds, features = training.frauds[0], training.features | length %}
    {% set size = 0 if frauds < 400 else 1 if frauds < 5000 else 2 %}
    {% set sized = {
        "rounds": [60, 60, 200][size],
        "trees_per_round": [2, 2, 1][size],
        "depth": [5, 6, 9][size],
        "width": [2, 2, 4][size],
        "learning_rate": [0.2, 0.2 + frauds / 40000, 0.13][size],
        "l2": [3.0, frauds / 1000] | max,
        "min_gain": [0.0, 0.0, 6.0][size],
        "max_step": [4.0, 2.0, 2.0][size],
        "features_per_node": ([1.4, 1.7, 1.7][size] * features ** 0.5) | round | int,
        "features_per_tree": 120 if size == 2 and detector.options.features_per_node is none else 0,
        "bins": 64 if size == 2 and features > 32 else 126,
        "pool_rows": [1000 * frauds ** 0.5, 2 * frauds] | max | int,
        "row_share": [0.8, 1.0, 1.0][size],
        "small_gradient": [frauds / 10000, 0.4] | min,
    } %}
    {{ return(fraudsql.tree_options(detector, sized, {
        "rounds": (1, 2000),
        "trees_per_round": (1, 100),
        "depth": (1, fraudsql.max_tree_depth()),
        "width": (1, 1000000),
        "learning_rate": (0.001, 100),
        "patience": (1, 2000),
        "l2": (0.0, 1000000),
        "min_hessian": (0.0, 1000000),
        "min_gain": (0.0, 1000000),
        "max_step": (0.01, 100),
        "features_per_node": (1, 100000),
        "features_per_tree": (0, 100000),
        "bins": (2, 1024),
        "pool_rows": (100, 1000000000),
        "row_share": (0.01, 1),
        "small_gradient": (0.0, 100),
    })) }}
{% endmacro %}
