{#
    Path contributions for model 0. Each step from a node to its child changes the value, and the
    change is the share of the feature that the node tests. The roots' values are the baseline.
    The nodes are written into the SELECT, each under the key tree * span + node.
#}
{% macro path_shares(detector, engine) %}
    {% set here, sql = fraudsql.dialect(), fraudsql.dialect(engine) %}
    {% set nodes = "(select * from " ~ detector.parameters ~ " where fold = 0)" %}
    {% set span = 2 ** (fraudsql.max_tree_depth() + 1) %}
    {% set key = "(cast(nodes.tree as bigint) * " ~ span ~ " + nodes.node)" %}
    {% set leaves = fraudsql.tree_expressions(nodes, leaf=here.as_text(key)) %}
    {% set entry = "concat(node_key, ' ', feature, ' ', " ~ fraudsql.number_as_sql("step") ~ ")" %}
    {% set query %}
        with
            steps as (
                select
                    {{ key }} as node_key,
                    nodes.depth,
                    coalesce(parents.feature, '') as feature,
                    nodes.value - coalesce(parents.value, 0e0) as step
                from {{ nodes }} as nodes
                left join {{ nodes }} as parents
                    on nodes.tree = parents.tree
                    and {{ here.integer_divide("nodes.node", 2) }} = parents.node
            )

        select
            max(depth) as depth,
            {{ here.ordered_text(entry, "node_key", "','") }} as listing
        from steps
    {% endset %}
    {% set steps = fraudsql.fetch_one(query) %}

    with
        -- As one text, the nodes are planned several times faster than as rows of VALUES.
        tree_steps as (
            select
                cast(split_part(entry, ' ', 1) as bigint) as node_key,
                split_part(entry, ' ', 2) as feature,
                cast(split_part(entry, ' ', 3) as double) as step
            from (select {{ sql.explode("split('" ~ steps.listing ~ "', ',')") }} as entry)
        ),

        tree_leaves as (
            select
                row_key,
                {{ sql.explode(sql.list(leaves | map(attribute="expression") | join(",\n"))) }}
                as leaf
            from explained_rows
        ),

        tree_paths as (
            select
                row_key,
                leaf
                - leaf % {{ span }}
                + {{ sql.integer_divide("leaf % " ~ span, "cast(power(2, climb) as int)") }}
                as node_key
            from tree_leaves
            cross join {{ fraudsql.numbers("climb", 0, steps.depth, engine) }} as climbs
        )

    select row_key, nullif(feature, '') as feature, sum(step) as share
    from tree_paths
    inner join tree_steps using (node_key)
    group by row_key, tree_steps.feature
{% endmacro %}
