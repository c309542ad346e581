{#
    A table of random subsets of the features, of which each node searches one. `weights` is a
    SELECT of position and weight: the least -ln(u) / weight are a weighted draw without
    replacement (Efraimidis and Spirakis).
#}
{% macro feature_subsets(features, size, weights=none) %}
    {% set count = features | length %}
    {% set positions = fraudsql.numbers("position", 1, count) ~ " as positions" %}
    {% set draw = fraudsql.uniform("subset * " ~ count ~ " + position", "feature subsets") %}
    {% set query %}
        with
            weights as ({{ weights or "select *, 1e0 as weight from " ~ positions }}),

            shuffled as (
                select
                    subset,
                    position,
                    row_number() over (
                        partition by subset order by -ln({{ draw }}) / weight, position
                    ) as place
                from {{ fraudsql.numbers("subset", 0, fraudsql._subset_count() - 1) }} as subsets
                cross join weights
            )

        select cast(subset as int) as subset, cast(position as int) as position
        from shuffled
        where place <= {{ size }}
    {% endset %}
    {{ return(fraudsql.work_table("feature_subsets", query)) }}
{% endmacro %}


{# Both numbers are prime, so trees of a forest start at different subsets. #}
{% macro subset_of_node(node) %}
    {{ return("(tree * 97 + " ~ node ~ ") % " ~ fraudsql._subset_count()) }}
{% endmacro %}


{% macro _subset_count() %} {{ return(251) }} {% endmacro %}
