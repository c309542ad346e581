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
    }) }}
{% endmacro %}
