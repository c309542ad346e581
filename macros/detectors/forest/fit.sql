{#
    The trees learn from a pool drawn from the sampler's whole sample. A small pilot forest first
    finds the authentic rows that look like fraud, and the pool favours them.
#}
{% macro fit_forest(detector, training) %}
    {% do fraudsql.require_both_classes(detector, training) %}
    {% set options = fraudsql._forest_options(detector, training) %}
    {% set edges = fraudsql.bin_edges(training, options.bins) %}
    {% set binned = fraudsql.bin_features(training.features, edges) %}
    {% set subsets = fraudsql.feature_subsets(training.features, options.features_per_node) %}
    {% set rule = fraudsql.best_split_rule(subsets, l2=0, min_hessian=options.min_leaf_rows) %}
    {% set limits = {"frauds": options.pool_frauds, "authentic": options.pool_authentic} %}
    {% set growth = {"edges": edges, "binned": binned, "rule": rule} %}

    {% set priority = none %}
    {% set must_choose = training.authentic[0] > limits.authentic %}
    {% if must_choose and options.pilot_trees and options.sampler != "undersample" %}
        {% set small = dict(options, trees=options.pilot_trees, depth=[options.depth, 4] | min) %}
        {% set sample = fraudsql.draw_sample(training, {}, folds=[0], **limits) %}
        {% set pilot = fraudsql._grow_forest(sample, growth, training, small) %}
        {% set priority = fraudsql.sum_of_trees(fraudsql.tree_expressions(pilot), 0) %}
    {% endif %}

    {% set sample = fraudsql.draw_sample(training, options, priority=priority, **limits) %}
    select *
    from {{ fraudsql._grow_forest(sample, growth, training, options) }} as forest
{% endmacro %}


{#
    A node's value is its share of fraud over the number of trees. The share is kept 1e-4 away from
    0 and 1, so that the vote, the sum over the trees, has a logit.
#}
{% macro _grow_forest(sample, growth, training, options) %}
    {% set pool = fraudsql.work_table(
        "pool",
        "select fold, row_hash, is_fraud, weight, " ~ growth.binned ~ " as inputs from "
        ~ sample ~ " as drawn",
    ) %}
    {% set classes = fraudsql._pool_classes(pool, options) %}
    {% set rows = fraudsql.work_table("bootstrap", fraudsql._bootstrap(pool, classes, options)) %}
    {% set nodes = fraudsql.grow_trees("nodes", rows, options.depth, growth.rule) %}
    (
        with
            forests as (
                select fold, count(*) as trees from {{ nodes }} where node = 1 group by fold
            ),

            nodes as (
                select *, (1e-4 + (1e0 - 2e-4) * gradient / hessian) / trees as value
                from ({{ fraudsql.unbin_nodes(nodes, growth.edges) }}) as unbinned
                inner join forests using (fold)
                inner join {{ classes }} as classes using (fold)
            )

        select
            {{ fraudsql.node_columns(training.features) }},
            case when operator is not null then gain end as gain,
            fitted_rate
        from nodes
    )
{% endmacro %}
