{# Templates for lists, which count from 1. Arguments are SQL text. #}
{% macro _list_templates() %}
    {{ return({
        "list": {"duckdb": "[{0}]", "spark": "array({0})"},
        "element_at": {"duckdb": "({0})[{1}]", "spark": "element_at({0}, cast({1} as int))"},
        "series": {"duckdb": "generate_series({0}, {1})", "spark": "sequence({0}, {1})"},
        "explode": {"duckdb": "unnest({0})", "spark": "explode({0})"},
        "transform": {
            "duckdb": "list_transform({0}, lambda {1}: {2})",
            "spark": "transform({0}, {1} -> {2})",
        },
        "transform_with_place": {
            "duckdb": "list_transform({0}, lambda {1}, {2}: {3})",
            "spark": "zip_with({0}, sequence(1, size({0})), ({1}, {2}) -> {3})",
        },
        "reduce": {
            "duckdb": "list_reduce({0}, lambda {2}, {3}: {4}, {1})",
            "spark": "aggregate({0}, {1}, ({2}, {3}) -> {4})",
        },
        "append": {"duckdb": "list_append({0}, {1})", "spark": "array_append({0}, {1})"},
        "list_sum": {"duckdb": "list_sum({0})", "spark": "aggregate({0}, 0e0, (_a, _b) -> _a + _b)"},
        "list_max": {"duckdb": "list_max({0})", "spark": "array_max({0})"},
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
