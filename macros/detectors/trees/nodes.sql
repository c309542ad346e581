{#
    The columns that every tree detector's parameter table starts with, out of nodes that have a
    `position`, a `threshold` and a `value`. A detector's value is the sum of the leaves' values.
#}
{% macro node_columns(features) %}
    {% set sql = fraudsql.dialect() %}
    {% set names = sql.list("'" ~ features | map(attribute="feature") | join("', '") ~ "'") %}
    cast(fold as int) as fold,
    cast(tree as int) as tree,
    cast(node as int) as node,
    depth,
    case when operator is not null then {{ sql.element_at(names, "position") }} end as feature,
    operator,
    case when operator is not null then threshold end as threshold,
    value
{% endmacro %}


{# SQL for the list of a row's feature values, in the order of their positions. #}
{% macro feature_list(features) %}
    {{ return(fraudsql.dialect().list(features | map(attribute="feature") | join(", "))) }}
{% endmacro %}


{# Node numbers double with each level, and must stay well within 32 bits. #}
{% macro max_tree_depth() %} {{ return(24) }} {% endmacro %}
