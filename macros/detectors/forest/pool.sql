{#
    A row of the pool counts once, whatever its sampling weight: with those weights a hard authentic
    row is too light to earn a split, and such splits are what makes a forest precise. Only the
    sampler `weights` gives frauds a `fraud_weight`, which balances the pool.

    `fitted_rate` is the pool's share of fraud if every authentic row had been drawn as densely as
    the hardest, so probabilities are corrected for the region where rows get flagged.
#}
{% macro _pool_classes(pool, options) %}
    (
        with
            counts as (
                select
                    fold,
                    cast(sum(is_fraud) as double) as frauds,
                    cast(sum(1 - is_fraud) as double) as authentic,
                    sum(case when is_fraud = 0 then {{ fraudsql.summable("weight") }} end)
                    / min(case when is_fraud = 0 then weight end) as dense_authentic
                from {{ pool }}
                group by fold
            ),

            weighted as (
                select
                    *,
                    {{ "authentic / frauds" if options.sampler == "weights" else "1e0" }}
                    as fraud_weight
                from counts
            )

        select
            fold,
            fraud_weight,
            frauds * fraud_weight / (frauds * fraud_weight + dense_authentic) as fitted_rate
        from weighted
    )
{% endmacro %}


{#
    Each tree's rows. A row is drawn a Poisson(1) number of times, as in the bootstrap of a large
    sample; the cut-offs are the running sums of 1 / (e k!).
#}
{% macro _bootstrap(pool, classes, options) %}
    with
        draws as (
            select
                fold,
                cast(tree as int) as tree,
                inputs,
                is_fraud,
                case
                    when is_fraud = 1 then {{ fraudsql.summable("fraud_weight") }} else 1e0
                end as class_weight,
                {{ fraudsql.uniform("row_hash + tree", "bootstrap") }} as draw
            from {{ pool }}
            inner join {{ classes }} as classes using (fold)
            cross join
                {{ fraudsql.numbers("tree", 1, [options.trees, options.fold_trees] | max) }}
                as trees
            where
                tree
                <= case when fold = 0 then {{ options.trees }} else {{ options.fold_trees }} end
        ),

        counted as (
            select
                *,
                case
                    when draw < 0.36788
                    then 0
                    when draw < 0.73576
                    then 1
                    when draw < 0.91970
                    then 2
                    when draw < 0.98101
                    then 3
                    when draw < 0.99634
                    then 4
                    else 5
                end as times
            from draws
        )

    select
        fold,
        tree,
        inputs,
        times * class_weight * is_fraud as gradient,
        times * class_weight as hessian
    from counted
    where times > 0
{% endmacro %}
