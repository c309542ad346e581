{# Liu, Ting and Zhou's isolation forest: random cuts part an anomaly from the rest sooner. #}
{% macro about_isolation_forest() %}
    {{ return({
        "options": {"trees": 100, "rows_per_tree": 256, "depth": 8},
        "needs_labels": false,
        "has_folds": false,
    }) }}
{% endmacro %}


{#
    A row's path length is the depth of its leaf, plus c(size) for the rows still together there.
    The values add up to 1 - mean path length / c(rows per tree), which is about 0 for an ordinary
    row and nears 1 for an anomaly. The paper's score is 2^(value - 1).
#}
{% macro fit_isolation_forest(detector, training) %}
    {% set options = fraudsql.tree_options(detector, {}, {
        "trees": (1, 2000),
        "rows_per_tree": (2, 100000),
        "depth": (1, fraudsql.max_tree_depth()),
    }) %}
    {% set rows = fraudsql._isolation_samples(detector, training, options) %}
    {% set rule = {"splits": fraudsql._random_splits, "sums": ["size"], "features": training.features} %}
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


{# Each tree's rows, drawn without replacement from a reservoir that takes one pass to fill. #}
{% macro _isolation_samples(detector, training, options) %}
    {% set authentic = training.rows ~ " where split = 'train' and is_fraud = 0" %}
    {% set available = fraudsql.fetch_one("select count(*) as available from " ~ authentic).available %}
    {% if available < 2 %}
        {% do fraudsql.fail(detector.name ~ " needs 2 authentic training rows, and has " ~ available ~ ".") %}
    {% endif %}
    {% set kept = [available, 64 * options.rows_per_tree] | min %}
    {% set query %}
        with
            reservoir as (
                select
                    {{ fraudsql.uniform("row_hash", "isolation reservoir") }} as _draw,
                    transaction_id,
                    {{ fraudsql.feature_list(training.features) }} as inputs
                from {{ authentic }}
                order by _draw, transaction_id
                limit {{ kept }}
            ),

            numbered as (select row_number() over (order by _draw, transaction_id) as entry, inputs from reservoir),

            draws as (
                select tree, entry, {{ fraudsql.uniform("tree * " ~ kept ~ " + entry", "isolation rows") }} as draw
                from {{ fraudsql.numbers("tree", 1, options.trees) }} as trees
                cross join {{ fraudsql.numbers("entry", 1, kept) }} as entries
            ),

            shuffled as (
                select tree, entry, row_number() over (partition by tree order by draw, entry) as place
                from draws
                -- Only the draws with a hope are sorted.
                where draw < {{ fraudsql.number((1.5 * options.rows_per_tree + 50) / kept) }}
            )

        select 0 as fold, cast(tree as int) as tree, inputs, 1 as size
        from shuffled
        inner join numbered using (entry)
        where place <= {{ options.rows_per_tree }}
    {% endset %}
    {{ return(fraudsql.work_table("samples", query)) }}
{% endmacro %}
