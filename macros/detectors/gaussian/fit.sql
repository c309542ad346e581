{# A backtest's fit. The model gaussian_parameters does the same on the whole training set. #}
{% macro fit_gaussian(detector, training) %}
    {% set sample = "(" ~ fraudsql.sample_by_class(training.rows, training.features) ~ ")" %}
    {% set ranking = fraudsql.fetch(fraudsql.rank_features(sample, training.features)) %}
    {{ fraudsql.authentic_moments(training.rows, fraudsql.gaussian_features(training.features, ranking)) }}
{% endmacro %}


{# A SELECT of each feature's normal distribution over the authentic training rows. #}
{% macro authentic_moments(rows, features) %}
    select feature as feature_column, avg(value) as mean, stddev_pop(value) as stddev
    from {{ fraudsql.unpivot_features(rows, features) }}
    where split = 'train' and is_fraud = 0
    group by feature
    -- A constant has no density.
    having min(value) < max(value)
{% endmacro %}
