{# Templates for lists, which count from 1. Arguments are SQL text. #}
{% macro _list_templates() %}
    {{ return({
        "list": {"duckdb": "[{0}]", "spark": "array({0})"},
        "element_at": {"duckdb": "({0})[{1}]", "spark": "element_at({0}, cast({1} as int))"},
        "position_in": {"duckdb": "list_position({0}, {1})", "spark": "array_position({0}, {1})"},
        "series": {"duckdb": "generate_series({0}, {1})", "spark": "sequence({0}, {1})"},
        "explode": {"duckdb": "unnest({0})", "spark": "explode({0})"},
        "transform": {
            "duckdb": "list_transform({0}, lambda {1}: {2})",
            "spark": "transform({0}, {1} -> {2})",
        },
        "subscripts": {
            "duckdb": "generate_series(1, len({0}))",
            "spark": "sequence(0, size({0}) - 1)",
        },
        "length": {"duckdb": "len({0})", "spark": "size({0})"},
        "record": {"duckdb": "struct_pack({0})", "spark": "named_struct({0})"},
        "field": {"duckdb": '"{0}" := {1}', "spark": "'{0}', {1}"},
        "reduce": {
            "duckdb": "list_reduce({0}, lambda {2}, {3}: {4}, {1})",
            "spark": "aggregate({0}, {1}, ({2}, {3}) -> {4})",
        },
        "sorted_list": {"duckdb": "list_sort(list({0}))", "spark": "sort_array(collect_list({0}))"},
        "append": {"duckdb": "list_append({0}, {1})", "spark": "array_append({0}, {1})"},
        "dot": {
            "duckdb": "list_inner_product({0}, {1})",
            "spark": "aggregate(zip_with({0}, {1}, (_a, _b) -> _a * _b), 0e0, (_a, _b) -> _a + _b)",
        },
        "distance": {
            "duckdb": "list_distance({0}, {1})",
            "spark": "sqrt(aggregate(zip_with({0}, {1}, (_a, _b) -> _a - _b), 0e0, (_a, _b) -> _a + _b * _b))",
        },
    }) }}
{% endmacro %}
