{#
    The rows of each new tree, with the derivatives of log loss by the margin: the gradient p - y
    and the hessian p (1 - p). A row whose weighted gradient is below `small_gradient` takes part
    with a chance in proportion to it, and is weighted up to match. So the rows that are already
    fitted well cost next to nothing.
#}
{% macro _boosting_gradients(pool, round, training, options) %}
    {% set last_tree = round * options.trees_per_round %}
    {% set small_gradient = fraudsql.number([options.small_gradient, 1e-12] | max) %}
    (
        with
            predictions as (
                select
                    *,
                    {{ fraudsql.sigmoid(fraudsql.dialect().element_at("margins", "fold + 1")) }}
                    as probability
                from {{ pool }}
                cross join {{ fraudsql.numbers("fold", 0, training.folds | max) }} as folds
                where row_fold <> fold
            ),

            chances as (
                select
                    *,
                    least(
                        1e0, weight * abs(probability - is_fraud) / {{ small_gradient }}
                    ) as chance
                from predictions
            )

        select
            cast(fold as int) as fold,
            cast(tree as int) as tree,
            inputs,
            {{ fraudsql.summable("weight / chance * (probability - is_fraud)") }} as gradient,
            {{ fraudsql.summable("weight / chance * probability * (1e0 - probability)") }}
            as hessian
        from chances
        cross join
            {{ fraudsql.numbers("tree", last_tree - options.trees_per_round + 1, last_tree) }}
            as trees
        where
            {{ fraudsql.uniform("row_hash + tree", "boosting rows") }}
            < chance * {{ fraudsql.number(options.row_share) }}
    )
{% endmacro %}


{#
    Each node's value is the Newton step -G / (H + l2), capped at `max_step`, times the learning
    rate. The trees of a round are averaged.
#}
{% macro _newton_steps(nodes, options) %}
    {% set cap = fraudsql.number(options.max_step) %}
    {% set l2 = fraudsql.number([options.l2, 1e-9] | max) %}
    (
        select
            fold,
            tree,
            node,
            depth,
            position,
            operator,
            cut,
            case when operator is not null then gain end as gain,
            greatest(-{{ cap }}, least({{ cap }}, - gradient / (hessian + {{ l2 }})))
            * {{ fraudsql.number(options.learning_rate / options.trees_per_round) }} as value
        from {{ nodes }}
    )
{% endmacro %}


{# Adds each fold's new trees to its margin. Two tables take turns, as none can replace itself. #}
{% macro _update_margins(pool, nodes, round, training) %}
    {% set sql = fraudsql.dialect() %}
    {% set input = "'" ~ sql.element_at("inputs", "', position, '") ~ "'" %}
    {% set trees = fraudsql.tree_expressions(nodes, test="concat(" ~ input ~ ", operator, cut)") %}
    {% set margins = [] %}
    {% for fold in training.folds %}
        {% do margins.append(
            sql.element_at("margins", fold + 1) ~ " + " ~ fraudsql.sum_of_trees(trees, fold)
        ) %}
    {% endfor %}
    {% set query %}
        select
            row_hash,
            is_fraud,
            row_fold,
            weight,
            inputs,
            {{ sql.list(margins | join(",\n")) }} as margins
        from {{ pool }}
    {% endset %}
    {{ return(fraudsql.work_table("pool_" ~ round % 2, query)) }}
{% endmacro %}
