{#
    Newton boosting. Tree 0 is the log odds of fraud, and each round adds to the model of every
    fold. The rounds work on a pool of rows, drawn anew as the model learns which rows are hard.
#}
{% macro fit_boosting(detector, training) %}
    {% do fraudsql.require_both_classes(detector, training) %}
    {% set options = fraudsql._boosting_options(detector, training) %}
    {% set edges = fraudsql.bin_edges(training, options.bins) %}
    {% set binned = fraudsql.bin_features(training.features, edges) %}
    {% set grown = fraudsql.work_table("grown", fraudsql._prior_log_odds(training)) %}
    {% set model %}
        (
            select {{ fraudsql.node_columns(training.features) }}, gain
            from ({{ fraudsql.unbin_nodes(grown, edges) }}) as nodes
        )
    {% endset %}
    {% set state = namespace(pool=none, rule=none) %}
    {% set progress = fraudsql._start_progress() %}

    {% for round in range(1, options.rounds + 1) %}
        {# A draw scores every row with every tree, which doesn't pay near the end. #}
        {% if round == 1 or round in [7, 19, 55, 163, 487] and 4 * round <= 3 * options.rounds %}
            {% set state.pool = fraudsql._boosting_pool(training, model, binned, round, options) %}
            {% set state.rule = fraudsql._boosting_rule(grown, round, training, options) %}
            {% set losses = fraudsql._pool_losses(state.pool, training) %}
            {% do fraudsql._rebase_progress(progress, losses) %}
        {% endif %}

        {% set gradients = fraudsql._boosting_gradients(state.pool, round, training, options) %}
        {% set nodes = fraudsql.grow_trees("nodes", gradients, options.depth, state.rule) %}
        {% set steps = fraudsql._newton_steps(nodes, options) %}
        {% do fraudsql.run("insert into " ~ grown ~ " select * from " ~ steps ~ " as steps") %}
        {% set state.pool = fraudsql._update_margins(state.pool, steps, round, training) %}

        {% if round is even or loop.last %}
            {% set losses = fraudsql._pool_losses(state.pool, training) %}
            {% do fraudsql._track_progress(progress, losses, round, detector) %}
            {% if round - progress.best_round >= options.patience %} {% break %} {% endif %}
        {% endif %}
    {% endfor %}

    select *, {{ fraudsql._fraud_share_of_fold(training) }} as fitted_rate
    from {{ model }} as model
    where tree <= {{ progress.kept_rounds * options.trees_per_round }}
{% endmacro %}


{# Each fold's tree 0: a single leaf. #}
{% macro _prior_log_odds(training) %}
    select
        cast(fold as int) as fold,
        0 as tree,
        1 as node,
        0 as depth,
        cast(null as int) as position,
        {{ fraudsql.dialect().as_text("null") }} as operator,
        cast(null as int) as cut,
        cast(null as double) as gain,
        {{ fraudsql.logit(fraudsql._fraud_share_of_fold(training)) }} as value
    from {{ fraudsql.numbers("fold", 0, training.folds | max) }} as folds
{% endmacro %}


{% macro _fraud_share_of_fold(training) %}
    case
        fold
        {% for fold in training.folds %}
            {% set rows = training.frauds[fold] + training.authentic[fold] %}
            when {{ fold }}
            then {{ fraudsql.number(training.frauds[fold] / rows) }}
        {% endfor %}
    end
{% endmacro %}
