{#
    Grows many trees at once, level by level, and returns the table of their nodes.

    `rows` has fold, tree, `inputs` (a list by feature position) and whatever the rule sums.
    The root is node 1. A row that passes the test of node n, `inputs[position] <operator> cut`,
    goes to node 2n; any other goes to 2n + 1. A missing value passes no test, so the choice
    between the operators <= and > is the choice of its direction.

    `rule.splits(rows, rule)` is a SELECT with one row for each node: fold, tree, node, position,
    operator (null for a leaf), cut, gain and lighter_child, then the sum of each column in
    `rule.sums`. A rule that has `histograms(level, rule)` is given those in place of the rows.
#}
{% macro grow_trees(name, rows, depth, rule) %}
    {% set levels_per_statement = fraudsql.longest_cte_chain() %}
    {% set searched = "histograms_" if rule.histograms else "rows_" %}
    {% set nodes = namespace(table=none) %}
    {% for first in range(0, depth, levels_per_statement) %}
        {% set end = [first + levels_per_statement, depth] | min %}
        {% set query %}
            with
                rows_0 as (select *, 1 as node from {{ rows }} as tree_rows)
                {% for level in range(end) %}
                    {% if rule.histograms and level >= first %}
                        , histograms_{{ level }} as ({{ rule.histograms(level, rule) }})
                    {% endif %}
                    , nodes_{{ level }} as (
                        {% if level < first %}
                            select * from {{ nodes.table }} where depth = {{ level }}
                        {% else %}
                            select {{ level }} as depth, *
                            from ({{ rule.splits(searched ~ level, rule) }}) as splits
                        {% endif %}
                    ),
                    rows_{{ level + 1 }} as (
                        {{ fraudsql._descend("rows_" ~ level, "nodes_" ~ level, rule.sums) }}
                    )
                {% endfor %}
            {% for level in range(end) %}
                {{ "union all" if not loop.first }} select * from nodes_{{ level }}
            {% endfor %}
            {% if end == depth %}
                union all
                select
                    {{ depth }} as depth,
                    fold,
                    tree,
                    node,
                    null as position,
                    null as operator,
                    null as cut,
                    null as gain,
                    null as lighter_child
                    {% for column in rule.sums %}, sum({{ column }}) as {{ column }} {% endfor %}
                from rows_{{ depth }}
                group by fold, tree, node
            {% endif %}
        {% endset %}
        {% set nodes.table = fraudsql.work_table(name ~ "_" ~ end, query) %}
    {% endfor %}
    {{ return(nodes.table) }}
{% endmacro %}


{# Moves each row to a child of its node. Rows that have reached a leaf drop out. #}
{% macro _descend(rows, nodes, sums) %}
    {% set input = fraudsql.dialect().element_at("inputs", "position") %}
    {% set child = "2 * node + case when (" ~ input ~ " <= cut) = (operator = '<=') then 0 else 1 end" %}
    select
        fold,
        tree,
        {{ child }} = nodes.lighter_child as is_lighter,
        {{ child }} as node,
        inputs
        {% for column in sums %}, tree_rows.{{ column }} {% endfor %}
    from {{ rows }} as tree_rows
    inner join {{ nodes }} as nodes using (fold, tree, node)
    where operator is not null
{% endmacro %}
