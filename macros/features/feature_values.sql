{# The rows of the model `features` that detectors use. #}
{% macro usable_features() %}
    {{ return(fraudsql.fetch(
        "select * from " ~ fraudsql.local_ref("features") ~ " where not is_constant order by position"
    )) }}
{% endmacro %}


{# A feature's SQL, over rows called `staged` that are followed by encoding_joins(). #}
{% macro feature_value(feature, engine=none) %}
    {% set column = "staged." ~ fraudsql.quote(feature.staged_name, engine) %}
    {% if feature.kind == "rate" %}
        {{ return("coalesce(encoding_" ~ feature.feature ~ ".value, 0e0)") }}
    {% elif feature.encoding %}
        {{ return("(" ~ column ~ " - encoding_" ~ feature.feature ~ ".value)") }}
    {% elif feature.level is not none %}
        {{ return("case when {0} = {1} then 1e0 else 0e0 end".format(
            fraudsql.level(column), fraudsql.text(feature.level, engine)
        )) }}
    {% endif %}
    {{ return(fraudsql.within_limits("cast(" ~ column ~ " as double)", feature)) }}
{% endmacro %}


{# The features that look a value up in an `encoding`, by the level of the column `encoded_by`. #}
{% macro encoded_features(features) %}
    {{ return(features | selectattr("encoding") | list) }}
{% endmacro %}


{# The joins that those features need. `part` picks each row's encodings: 0 for the saved ones. #}
{% macro encoding_joins(features, encodings, part="0", engine=none) %}
    {%- for feature in fraudsql.encoded_features(features) %}
        {%- set encoding = "encoding_" ~ feature.feature %}
        left join
            {{ encodings }} as {{ encoding }}
            on {{ encoding }}.staged_name = {{ fraudsql.text(feature.encoding, engine) }}
            and {{ encoding }}.part = {{ part if feature.kind == "rate" else 0 }}
            and {{ encoding }}.level
            = {{ fraudsql.level("staged." ~ fraudsql.quote(feature.encoded_by, engine)) }}
    {%- endfor %}
{% endmacro %}


{# A SELECT of the `carried` expressions and the features, from a relation of staged rows. #}
{% macro select_features(relation, carried, features, encodings, part="0", engine=none) %}
    select
        {{ carried | join(", ") }}
        {%- for feature in features %}
            , {{ fraudsql.feature_value(feature, engine) }} as {{ feature.feature }}
        {%- endfor %}
    from {{ relation }} as staged {{ fraudsql.encoding_joins(features, encodings, part, engine) }}
{% endmacro %}


{# A category's level: letter case doesn't count, and a missing value is a level too. #}
{% macro level(column) %} {{ return("coalesce(lower(" ~ column ~ "), '')") }} {% endmacro %}


{# One row for each row and feature that has a value: the relation's other columns, feature, value. #}
{% macro unpivot_features(relation, features) %}
    {{ return(relation ~ " unpivot (value for feature in ("
        ~ features | map(attribute="feature") | join(", ") ~ "))") }}
{% endmacro %}


{# Whether values differ by more than the rounding in their mean. #}
{% macro has_spread(mean, stddev) %}
    {{ return(stddev is not none and stddev > [1e-12 * mean | abs, 1e-50] | max) }}
{% endmacro %}
