{# Liu, Ting and Zhou's isolation forest: random cuts part an anomaly from the rest sooner. #}
{% macro about_isolation_forest() %}
    {{ return({
        "options": {"trees": none, "rows_per_tree": 256, "depth": 8},
        "needs_labels": false,
        "has_folds": false,
        "score_range": [none, 1],
    }) }}
{% endmacro %}


{#
    A row's path length is the depth of its leaf, plus c(size) for the rows still together there.
    The values add up to 1 - mean path length / c(rows per tree), which is about 0 for an ordinary
    row and nears 1 for an anomaly. The paper's score is 2^(value - 1).
#}
{% macro fit_isolation_forest(detector, training) %}
    {# More trees steady the score. That is worth their time where no label can choose a better detector. #}
    {% set trees = 300 if not training.has_labels and training.authentic[0] <= 100000 else 100 %}
    {% set options = fraudsql.tree_options(detector, {"trees": trees}, {
        "trees": (1, 2000),
        "rows_per_tree": (2, 100000),
        "depth": (1, fraudsql.max_tree_depth()),
    }) %}
    {% set rows = fraudsql._isolation_samples(detector, training, options) %}
    {% set rule = {
        "splits": fraudsql._random_splits, "sums": ["size"], "features": training.features
    } %}
    with
        lengths as (
            select
                *,
                cut as threshold,
                depth + {{ fraudsql._expected_path_length("size") }} as path_length
            from {{ fraudsql.grow_trees("nodes", rows, options.depth, rule) }}
        ),

        nodes as (
            select
                *,
                (
                    1e0
                    - path_length
                    / max(case when node = 1 then path_length end) over (partition by tree)
                )
                / {{ options.trees }} as value
            from lengths
        )

    select {{ fraudsql.node_columns(training.features) }}, cast(size as int) as size
    from nodes
{% endmacro %}


{# c(n) = 2 H(n - 1) - 2 (n - 1) / n, the mean depth of a leaf in a random tree of n rows. #}
{% macro _expected_path_length(size) %}
    case
        when {{ size }} <= 2
        then {{ size }} - 1e0
        else
            2e0 * (ln({{ size }} - 1e0) + 5.772156649015329e-1)
            - 2e0 * ({{ size }} - 1e0) / {{ size }}
    end
{% endmacro %}
