{# Gives each feature its limits, mean and spread over the staged rows, or marks it is_constant. #}
{% macro measure_features(features, rows, encodings) %}
    {% do fraudsql.limit_features(features, rows, encodings) %}
    {% set query %}
        select
            count(*) as row_count
            {%- for feature in features %},
            avg({{ feature.feature }}) as mean_{{ feature.feature }},
            stddev_pop({{ feature.feature }}) as stddev_{{ feature.feature }}
            {%- endfor %}
        from ({{ fraudsql.select_features(rows, ["1 as counted"], features, encodings) }}) as candidates
    {% endset %}
    {% set moments = fraudsql.fetch_one(query) %}

    {% set usable = [] %}
    {% for feature in features %}
        {% set mean, stddev = moments["mean_" ~ feature.feature], moments["stddev_" ~ feature.feature] %}
        {# A run without rows keeps every feature, so that the tables have their columns. #}
        {% set mean, stddev = (mean, stddev) if moments.row_count else (0, 1) %}
        {% if fraudsql.has_spread(mean, stddev) %}
            {% do usable.append(feature) %}
            {# A parallel sum's last bits differ between runs. Rounding keeps them out of every fit. #}
            {% set stddev = "%.7g" | format(stddev) | float %}
            {% do feature.update(
                is_constant=false,
                position=usable | length,
                mean=(mean / stddev) | round(7) * stddev,
                stddev=stddev,
            ) %}
        {% else %} {% do feature.update(is_constant=true, position=none, mean=none, stddev=none) %}
        {% endif %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}
