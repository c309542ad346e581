{# The rows of the model `features` that detectors use. #}
{% macro usable_features() %}
    {{ return(fraudsql.fetch(
        "select * from " ~ ref("fraudsql", "features") ~ " where not is_constant order by position"
    )) }}
{% endmacro %}


{#
    A SELECT of the `carried` expressions and the features, from a relation of staged rows.
    `part` picks each row's category encodings: 0 for the saved ones.
#}
{% macro select_features(relation, carried, features, encodings, part="0", engine=none) %}
    select
        {%- for expression in carried %} {{ expression }},{% endfor %}
        {%- for feature in features %}
            {%- set column = "staged." ~ fraudsql.quote(feature.staged_name, engine) %}
            {% if feature.kind == "rate" -%} coalesce(encoding_{{ feature.feature }}.value, 0e0)
            {%- elif feature.level is not none -%}
                case
                    when {{ fraudsql.level(column) }} = {{ fraudsql.text(feature.level, engine) }}
                    then 1e0
                    else 0e0
                end
            {%- else -%} cast({{ column }} as double)
            {%- endif %} as {{ feature.feature }}{{ "," if not loop.last }}
        {%- else %} 0 as no_features
        {%- endfor %}
    from {{ relation }} as staged
    {%- for feature in features if feature.kind == "rate" %}
            {%- set encoding = "encoding_" ~ feature.feature %}
        left join
            {{ encodings }} as {{ encoding }}
            on {{ encoding }}.staged_name = {{ fraudsql.text(feature.staged_name, engine) }}
            and {{ encoding }}.part = {{ part }}
            and {{ encoding }}.level
            = {{ fraudsql.level("staged." ~ fraudsql.quote(feature.staged_name, engine)) }}
    {%- endfor %}
{% endmacro %}


{# A category's level: letter case doesn't count, and a missing value is a level too. #}
{% macro level(column) %} {{ return("coalesce(lower(" ~ column ~ "), '')") }} {% endmacro %}


{# One row for each row and feature that has a value: the relation's other columns, feature, value. #}
{% macro unpivot_features(relation, features) %}
    {{ return(relation ~ " unpivot (value for feature in ("
        ~ features | join(", ", "feature") ~ "))") }}
{% endmacro %}


{# Whether values differ by more than the rounding in their mean. #}
{% macro has_spread(mean, stddev) %}
    {{ return(stddev is not none and stddev > [1e-12 * mean | abs, 1e-50] | max) }}
{% endmacro %}
