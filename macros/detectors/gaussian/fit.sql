{# A backtest's fit. The model gaussian_parameters does the same on the whole training set. #}
{% macro fit_gaussian(detector, training) %}
    {% set sample = "(" ~ fraudsql.sample_by_class(training.rows, training.features) ~ ")" %}
    {% set ranking = fraudsql.fetch(fraudsql.rank_features(sample, training.features)) %}
    {{ fraudsql.authentic_moments(training.rows, fraudsql.gaussian_features(training.features, ranking)) }}
{% endmacro %}


{# A SELECT of each feature's normal distribution over the authentic training rows. #}
{% macro authentic_moments(rows, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set normals = [] %}
    {% for name in features | map(attribute="feature") %}
        {% do normals.append(fraudsql.record({
            "feature_column": "'" ~ name ~ "'",
            "mean": "avg(" ~ name ~ ")",
            "stddev": "stddev_pop(" ~ name ~ ")",
            "varies": "min(" ~ name ~ ") < max(" ~ name ~ ")",
        })) %}
    {% endfor %}
    select normal.feature_column, normal.mean, normal.stddev
    from
        (
            select {{ sql.explode("normals") }} as normal
            from
                (
                    select {{ sql.list(normals | join(", ")) }} as normals
                    from {{ rows }}
                    where split = 'train' and is_fraud = 0
                ) as measured
        ) as listed
    -- A constant has no density.
    where normal.varies
{% endmacro %}
