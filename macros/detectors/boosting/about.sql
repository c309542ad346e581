{# Gradient-boosted trees on log loss. An option left at none sizes itself to the data. #}
{% macro about_boosting() %}
    {{ return({
        "options": {
            "rounds": none,
            "trees_per_round": none,
            "depth": none,
            "learning_rate": none,
            "patience": 12,
            "l2": none,
            "min_hessian": 0.3,
            "min_gain": none,
            "max_step": 4.0,
            "features_per_node": none,
            "bins": 64,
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
    {% set is_large = frauds >= 5000 %}
    {% set sized = {
        "rounds": 120 if is_large else 52,
        "trees_per_round": 1 if is_large else 2,
        "depth": 6 if is_large else 4,
        "learning_rate": 0.2 if is_large else 0.15,
        "l2": [2.0, frauds / 150] | max,
        "min_gain": [frauds / 2000, 10.0] | min if is_large else 0.0,
        "features_per_node": [1.4 * features ** 0.5, features / 3 if is_large else 0]
            | max | round | int,
        "pool_rows": [1000 * frauds ** 0.5, 2 * frauds] | max | int,
        "row_share": 1.0 if is_large else 0.8,
        "small_gradient": [frauds / 10000, 0.5] | min,
    } %}
    {{ return(fraudsql.tree_options(detector, sized, {
        "rounds": (1, 2000),
        "trees_per_round": (1, 100),
        "depth": (1, fraudsql.max_tree_depth()),
        "learning_rate": (0.001, 100),
        "patience": (1, 2000),
        "l2": (0.0, 1000000),
        "min_hessian": (0.0, 1000000),
        "min_gain": (0.0, 1000000),
        "max_step": (0.01, 100),
        "features_per_node": (1, 100000),
        "bins": (2, 1024),
        "pool_rows": (100, 1000000000),
        "row_share": (0.01, 1),
        "small_gradient": (0.0, 100),
    })) }}
{% endmacro %}
