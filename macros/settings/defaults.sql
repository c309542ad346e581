{# Every setting and its default. docs/settings.md says what each one means. #}
{% macro defaults() %}
    {{ return({
        "source": none,
        "date_order": none,
        "decimal": none,
        "sheet": none,
        "encoding": "utf-8",

        "id": none,
        "time": none,
        "amount": none,
        "label": none,
        "card": none,
        "merchant": none,
        "ignore": [],
        "keep": [],

        "fraud_value": none,
        "labels": none,
        "only_frauds_labelled": false,
        "label_delay_days": 7,
        "labels_as_of": none,
        "fraud_rate": none,

        "split": none,
        "split_column": none,
        "seed": 0,
        "folds": 3,

        "detectors": [],
        "extra_detectors": [],
        "options": {},
        "gaussian_features": [],
        "flag_share": 0.01,
        "bootstrap_rounds": 200,

        "beta": 2,
        "review_cost": 5,
        "fraud_cost": 0,
        "alerts_per_day": none,
        "min_precision": none,
        "block_precision": none,

        "explained_alerts": 1000,
        "drift_days": none,
        "drift_limit": 0.25,
        "rules": {},
        "backtest_detectors": [],
        "backtest_periods": 3,
        "backtest_days": 7,
        "backtest_train_days": 28,
        "backtest_until": none,

        "history": true,
        "new_rows": none,
        "feedback": none,
        "capacity": 100,

        "stage": "train",
    }) }}
{% endmacro %}


{# The detectors that are fitted where the setting `detectors` names none. #}
{% macro built_in_detectors() %}
    {{ return([
        "gaussian",
        "gaussian_tails",
        "mahalanobis",
        "isolation_forest",
        "logistic",
        "logistic_undersampled",
        "logistic_weighted",
        "logistic_smote",
        "forest_smote",
        "forest_smote_trimmed",
        "boosting",
        "neural",
        "blend",
    ]) }}
{% endmacro %}


{# The detectors that asking for `blend` fits too, with the votes that they start with. #}
{% macro blend_members() %}
    {{ return({
        "boosting": 2, "neural": 1, "forest_smote": 1, "mahalanobis": 1, "isolation_forest": 1
    }) }}
{% endmacro %}
