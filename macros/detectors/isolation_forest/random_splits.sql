{#
    The rule for `grow_trees` that picks at random a feature which varies within the node, and a
    cut within its range there. A missing value goes the way of the feature's mean.
#}
{% macro _random_splits(rows, rule) %}
    {% set sql = fraudsql.dialect() %}
    {% set count = rule.features | length %}
    {% set node_key = "(cast(node as bigint) * 2003 + tree)" %}
    {% set feature_key = node_key ~ " * " ~ count ~ " + position" %}
    {% set means = [] %}
    {% for feature in rule.features %}
        {% do means.append(fraudsql.number(feature.mean)) %}
    {% endfor %}
    with
        ranges as (
            select
                fold,
                tree,
                node,
                position,
                min({{ sql.element_at("inputs", "position") }}) as low,
                max({{ sql.element_at("inputs", "position") }}) as high,
                sum(size) as size
            from {{ rows }}
            cross join {{ fraudsql.numbers("position", 1, count) }} as positions
            group by fold, tree, node, position
        ),

        draws as (
            select
                *,
                coalesce(low < high, false) as varies,
                {{ fraudsql.uniform(feature_key, "isolation feature") }} as draw
            from ranges
        ),

        choices as (
            select
                fold,
                tree,
                node,
                {{ sql.greatest_record("varies, draw, position, low, high") }} as choice,
                {{ fraudsql.uniform(node_key, "isolation cut") }} as fraction,
                max(size) as size
            from draws
            group by fold, tree, node
        ),

        cuts as (
            select
                *,
                choice.position,
                -- Between neighbouring doubles, rounding could put the cut on or past an end.
                coalesce(
                    nullif(
                        least(
                            choice.high,
                            greatest(
                                choice.low, (1e0 - fraction) * choice.low + fraction * choice.high
                            )
                        ),
                        choice.high
                    ),
                    choice.low
                ) as cut
            from choices
        )

    select
        fold,
        tree,
        node,
        position,
        case
            when not choice.varies
            then null
            when {{ sql.element_at(sql.list(means | join(", ")), "position") }} <= cut
            then '>'
            else '<='
        end as operator,
        cut,
        0e0 as gain,
        0 as lighter_child,
        size
    from cuts
{% endmacro %}
