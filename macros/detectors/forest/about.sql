{# A random forest. An option left at none sizes itself to the data. #}
{% macro about_forest() %}
    {{ return({
        "options": dict(
            fraudsql.sampler_options(),
            trees=60,
            fold_trees=none,
            depth=none,
            min_leaf_rows=1,
            features_per_node=none,
            bins=32,
            pool_frauds=none,
            pool_authentic=none,
            pilot_trees=8,
        ),
        "needs_labels": true,
        "has_folds": true,
    }) }}
{% endmacro %}


{% macro _forest_options(detector, training) %}
    {% set frauds, trees = training.frauds[0], detector.options.trees %}
    {% set sized = {
        "fold_trees": (trees + 2) // 3 if trees is integer else none,
        "depth": 8 if frauds < 2000 else 10,
        "features_per_node": ((training.features | length) ** 0.5) | round | int,
        "pool_frauds": [2 * frauds, 10000] | min,
        "pool_authentic": [[6000, 300 * frauds ** 0.5] | max, 30000] | min | int,
    } %}
    {{ return(fraudsql.tree_options(detector, sized, {
        "trees": (1, 2000),
        "fold_trees": (1, 2000),
        "depth": (1, fraudsql.max_tree_depth()),
        "min_leaf_rows": (1, 1000000),
        "features_per_node": (1, 100000),
        "bins": (2, 1024),
        "pool_frauds": (2, 1000000000),
        "pool_authentic": (2, 1000000000),
        "pilot_trees": (0, 2000),
    })) }}
{% endmacro %}
