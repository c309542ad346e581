{#
    The upper edges of each feature's bins: half at the quantiles of the frauds and half at those
    of the authentic rows, so that the rare class is resolved as finely as the common one. The
    last edge is the largest double; a cut there parts the known values from the missing ones.
#}
{% macro bin_edges(training, bins) %}
    {% set sql = fraudsql.dialect() %}
    {% set rows_per_class = 64 * bins %}
    {% set input = sql.element_at("inputs", "position") %}
    {% set levels = [] %}
    {% for step in range(bins // 2) %}
        {% do levels.append(fraudsql.number(step / (bins // 2))) %}
    {% endfor %}
    {% set query %}
        with
            sampled as (
                select is_fraud, {{ fraudsql.feature_list(training.features) }} as inputs
                from {{ training.rows }}
                where
                    {{ fraudsql.uniform("row_hash", "bin edges") }} * case
                        when is_fraud = 1 then {{ training.frauds[0] }}
                        else {{ training.authentic[0] }}
                    end < {{ rows_per_class }}
            ),

            positions as {{ fraudsql.numbers("position", 1, training.features | length) }},

            quantiles as (
                select position, {{ sql.quantile(input, sql.list(levels | join(", "))) }} as edges
                from sampled
                cross join positions
                group by position, is_fraud
            ),

            edges as (
                select position, {{ sql.explode("edges") }} as edge from quantiles
                union
                select position, 1.7976931348623157e308 as edge from positions
            )

        select position, row_number() over (partition by position order by edge) as bin, edge
        from edges
        where edge is not null
    {% endset %}
    {{ return(fraudsql.work_table("bin_edges", query)) }}
{% endmacro %}


{# SQL for the list of a row's bins, one for each feature; null where the value is missing. #}
{% macro bin_features(features, edges) %}
    {% set sql = fraudsql.dialect() %}
    {% set branch = "concat('<= ', " ~ fraudsql.number_as_sql("edge") ~ ", ' then ', bin)" %}
    {% set cases = [] %}
    {% set rows = fraudsql.fetch(
        "select position, max(bin) as bins, " ~ sql.ordered_text(branch, "bin", "';'")
        ~ " as branches from " ~ edges ~ " group by position order by position"
    ) %}
    {# The lists are copied at every level of a tree, so their width matters. #}
    {% set type = "tinyint" if rows | map(attribute="bins") | max < 128 else "smallint" %}
    {% for row in rows %}
        {% set test = " when " ~ features[row.position - 1].feature ~ " " %}
        {% do cases.append(
            "cast(case" ~ test ~ row.branches.replace(";", test) ~ " end as " ~ type ~ ")"
        ) %}
    {% endfor %}
    {{ return(sql.list(cases | join(",\n"))) }}
{% endmacro %}


{# Grown nodes, with each cut turned from a bin into a threshold. #}
{% macro unbin_nodes(nodes, edges) %}
    select nodes.*, edges.edge as threshold
    from {{ nodes }} as nodes
    left join {{ edges }} as edges on nodes.position = edges.position and nodes.cut = edges.bin
{% endmacro %}
