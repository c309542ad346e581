{# The candidate features, each with its mean and spread over the staged rows, or is_constant. #}
{% macro measure_features(rows, encodings) %}
    {% set features = fraudsql.candidate_features(fraudsql.input_columns(), encodings) %}

    {% set query %}
        select
            count(*) as row_count
            {%- for feature in features %},
            avg({{ feature.feature }}) as mean_{{ feature.feature }},
            stddev_pop({{ feature.feature }}) as stddev_{{ feature.feature }}
            {%- endfor %}
        from ({{ fraudsql.select_features(rows, [], features, encodings) }}) as candidates
    {% endset %}
    {% set moments = fraudsql.fetch_one(query) %}

    {% set usable = [] %}
    {% for feature in features %}
        {% set mean, stddev = moments["mean_" ~ feature.feature], moments["stddev_" ~ feature.feature] %}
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
        {% else %} {% do feature.update(is_constant=true) %}
        {% endif %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}
