{#
    The split rule, with each feature drawn in proportion to the root of its gain so far, plus the
    mean of that over all features. In a wide table, most nodes would otherwise search only noise.
    Model 0 has no say: under the time split it has seen the days that judge the other.
#}
{% macro _boosting_rule(nodes, training, options) %}
    {% set weights %}
        with
            merits as (
                select position, sqrt(coalesce(sum({{ fraudsql.summable("gain") }}), 0e0)) as merit
                from {{ fraudsql.numbers("position", 1, training.features | length) }} as positions
                left join (select * from {{ nodes }} where fold > 0) as nodes using (position)
                group by position
            ),

            overall as (select avg({{ fraudsql.summable("merit") }}) as mean_merit from merits)

        select position, merit + mean_merit + 1e-6 as weight
        from merits
        cross join overall
    {% endset %}
    {% set subsets = fraudsql.feature_subsets(
        training.features, options.features_per_tree or options.features_per_node, weights
    ) %}
    {{ return(fraudsql.best_split_rule(
        subsets, options.l2, options.min_hessian, options.min_gain, options.width,
        is_by_tree=options.features_per_tree > 0
    )) }}
{% endmacro %}
