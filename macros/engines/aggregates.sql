{# Templates for aggregates. Arguments are SQL text. #}
{% macro _aggregate_templates() %}
    {{ return({
        "quantile": {"duckdb": "quantile_cont({0}, {1})", "spark": "percentile({0}, {1})"},
        "ordered_list": {
            "duckdb": "list({0} order by {1})",
            "spark": "array_sort(collect_list(named_struct('place', {1}, 'item', {0}))).item",
        },
        "ordered_text": {
            "duckdb": "string_agg({0}, {2} order by {1})",
            "spark": "array_join("
            ~ "array_sort(collect_list(named_struct('place', {1}, 'item', {0}))).item, {2})",
        },
        "greatest_record": {"duckdb": "max(struct_pack({0}))", "spark": "max(struct({0}))"},
        "rows_as_json": {
            "duckdb": "cast(to_json(list({0})) as varchar)",
            "spark": "to_json(collect_list(struct({0}.*)))",
        },
    }) }}
{% endmacro %}
