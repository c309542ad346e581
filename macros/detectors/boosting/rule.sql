{#
    The split rule, with each feature drawn in proportion to the root of its gain so far, plus the
    mean of that over all features. In a wide table, most nodes would otherwise search only noise.
    Model 0 has no say: under the time split it has seen the days that judge the other.
#}
{% macro _boosting_rule(grown, round, training, options) %}
    {% set nodes = "(select * from " ~ grown ~ " where fold > 0)" %}
    {% set size = options.features_per_tree or options.features_per_node %}
    {% if options.features_per_tree and round >= 19 %}
        {% set size = [size, 2 * fraudsql._count_useful_features(nodes)] | min %}
    {% endif %}
    {% set weights %}
        with
            merits as (
                select position, sqrt(coalesce(sum({{ fraudsql.summable("gain") }}), 0e0)) as merit
                from {{ fraudsql.numbers("position", 1, training.features | length) }} as positions
                left join {{ nodes }} as nodes using (position)
                group by position
            ),

            overall as (select avg({{ fraudsql.summable("merit") }}) as mean_merit from merits)

        select position, merit + mean_merit + 1e-6 as weight
        from merits
        cross join overall
    {% endset %}
    {% set subsets = fraudsql.feature_subsets(training.features, size, weights) %}
    {{ return(fraudsql.best_split_rule(
        subsets, options.l2, options.min_hessian, options.min_gain, options.width,
        is_by_tree=options.features_per_tree > 0
    )) }}
{% endmacro %}


{# How many features it takes to make up 98% of the gain so far; at least 4. #}
{% macro _count_useful_features(nodes) %}
    {% set query %}
        with
            gains as (
                select position, sum({{ fraudsql.summable("gain") }}) as gain
                from {{ nodes }} as nodes
                where gain is not null
                group by position
            ),

            shares as (
                select
                    (sum(gain) over (order by gain desc, position) - gain)
                    / sum(gain) over () as share_of_better
                from gains
            )

        select greatest(count(*), 4) as features from shares where share_of_better < 98e-2
    {% endset %}
    {{ return(fraudsql.fetch_one(query).features) }}
{% endmacro %}
