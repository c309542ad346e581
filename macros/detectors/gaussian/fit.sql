{# What the models feature_ranking and gaussian_parameters do, on a backtest's training set. #}
{% macro fit_gaussian(detector, training) %}
    {% set features = fraudsql.gaussian_features(
        training.features, fraudsql.fetch(fraudsql._ranked_features(training))
    ) %}
    select feature as feature_column, avg(value) as mean, stddev_pop(value) as stddev
    from {{ fraudsql.unpivot_features(training.rows, features) }}
    where split = 'train' and is_fraud = 0
    group by feature
    having min(value) < max(value)
{% endmacro %}


{% macro _ranked_features(training) %}
    with
        by_value as (
            select feature, value, sum(is_fraud) as frauds, sum(1 - is_fraud) as authentic
            from {{ fraudsql.unpivot_features(training.rows, training.features) }}
            where
                {{ fraudsql.uniform("row_hash", "exploration") }} * (
                    case
                        when is_fraud = 1
                        then {{ training.frauds[0] }}
                        else {{ training.authentic[0] }}
                    end
                )
                <= 5000
            group by feature, value
        ),

        placed as (
            select
                *,
                {{ fraudsql.ratio(
                    "sum(authentic) over (partition by feature order by value) - authentic / 2e0",
                    "sum(authentic) over (partition by feature)",
                ) }} - 5e-1 as from_middle
            from by_value
        ),

        separations as (
            select
                feature,
                greatest(
                    2 * abs(sum(frauds * from_middle)) / sum(frauds),
                    4 * sum(frauds * abs(from_middle)) / sum(frauds)
                    - 4 * sum(authentic * abs(from_middle)) / sum(authentic)
                ) as separation
            from placed
            group by feature
            having count_if(authentic > 0) > 1 and sum(frauds) > 0
        )

    select name, round(separation, 9) as separation
    from separations
    inner join
        (
            {{ fraudsql.rows_to_select(training.features, {"feature": "text", "name": "text", "position": "int"}) }}
        ) as features using (feature)
    order by 2 desc, position
{% endmacro %}
