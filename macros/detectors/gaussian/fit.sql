{# A backtest's fit: the study's own models choose the features, on that period's rows. #}
{% macro fit_gaussian(detector, training) %}
    {% set sample = fraudsql.model_on("feature_sample", {"fitting_rows": training.rows}) %}
    {% set features = fraudsql.local_ref("features") %}
    {% set ranking = fraudsql.model_on("feature_ranking", {"feature_sample": "(" ~ sample ~ ")", "features": features}) %}
    {% set choice = fraudsql.model_on("gaussian_choice", {"feature_ranking": "(" ~ ranking ~ ")", "features": features}) %}
    {{ fraudsql.authentic_moments(training.rows, fraudsql.fetch(choice)) }}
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
