{#
    A level's sums for each node, feature and bin. Where a node searches the features that its
    parent did, only the lighter of two siblings is counted: the other is what remains of the
    parent. Sums are exact, so that gives the same tree.
#}
{% macro _histograms(level, rule) %}
    {% set rows = "rows_" ~ level %}
    {% if not (level > 0 and rule.is_by_tree and fraudsql.runs_each_cte_once()) %}
        {{ return(fraudsql._count_bins(rows, rule)) }}
    {% endif %}
    {% set lighter_rows = "(select * from " ~ rows ~ " where is_lighter) as lighter_rows" %}
    with
        lighter as ({{ fraudsql._count_bins(lighter_rows, rule) }}),

        parts as (
            select
                fold, tree, 4 * node + 1 - lighter_child as node, position, bin, gradient, hessian
            from histograms_{{ level - 1 }}
            inner join
                (
                    select fold, tree, node, lighter_child
                    from nodes_{{ level - 1 }}
                    where operator is not null
                ) as parents using (fold, tree, node)
            union all
            select fold, tree, node + 1 - 2 * (node % 2), position, bin, - gradient, - hessian
            from lighter
        )

    select *
    from lighter
    union all
    select fold, tree, node, position, bin, sum(gradient), sum(hessian)
    from parts
    group by fold, tree, node, position, bin
    having sum(gradient) <> 0 or sum(hessian) <> 0
{% endmacro %}


{% macro _count_bins(rows, rule) %}
    select
        fold,
        tree,
        node,
        position,
        {{ fraudsql.dialect().element_at("inputs", "position") }} as bin,
        sum(gradient) as gradient,
        sum(hessian) as hessian
    from {{ rows }}
    inner join
        {{ rule.subsets }}
        on subset = {{ fraudsql.subset_of_node("1" if rule.is_by_tree else "node") }}
    group by fold, tree, node, position, bin
{% endmacro %}
