{#
    What a fit macro is given for one row of backtest_periods, and the `encodings` behind it.
    It is made as under the time split, from that period's training days alone.
#}
{% macro period_training(period) %}
    {% set fitting = fraudsql.backtest_rows_between(period.train_start, period.train_end) ~ " as fitting" %}
    {% set rows %}
        (
            select
                *,
                case
                    when day >= {{ period.validation_start }}
                    then 1
                    else 2 + cast(floor({{ fraudsql.part_draw(fitting) }} * {{ fraudsql.setting("folds") }}) as int)
                end as fraudsql_part,
                day >= {{ period.validation_start }} as fraudsql_is_later
            from {{ fitting }}
            where coalesce(label_seconds < {{ period.test_start }} * 864e2, true)
        )
    {% endset %}
    {% set encodings = fraudsql.work_table("period_encodings", fraudsql.model_on("category_encodings", {"parted_rows": rows})) %}
    {% set features = fraudsql.measure_features(fraudsql.usable_features(), rows, encodings) %}

    {% set carried = [
        "staged.transaction_id",
        "staged.row_hash",
        "staged.is_fraud",
        "case when staged.fraudsql_part = 1 then 'validation' else 'train' end as split",
        "staged.amount",
        "case when staged.fraudsql_part = 1 then 1 else -1 end as fold",
        "staged.fraudsql_part as encoding_part",
        "staged.fraudsql_part = 1 as is_tuning",
    ] %}
    {{ return({
        "rows": fraudsql.work_table("period_rows", fraudsql.select_features(
            rows, carried, features, encodings, part="staged.fraudsql_part"
        )),
        "features": features | rejectattr("is_constant") | list,
        "encodings": encodings,
        "folds": [0, 1],
        "has_labels": true,
        "fraud_rate": period.fraud_rate,
        "frauds": {0: period.train_frauds + period.validation_frauds, 1: period.train_frauds},
        "authentic": {0: period.train_authentic + period.validation_authentic, 1: period.train_authentic},
    }) }}
{% endmacro %}
