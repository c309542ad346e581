{% macro check_settings() %}
    {% set known = fraudsql.defaults() %}
    {% for name in fraudsql.given_settings() if name not in known %}
        {% do fraudsql.fail(
            "there is no setting fraudsql_" ~ name ~ ". The settings are "
            ~ known | sort | join(", ") ~ "."
        ) %}
    {% endfor %}

    {% for name, choices in {
        "split": ["anomaly", "holdout", "time"],
        "date_order": ["dmy", "mdy", "ymd"],
        "decimal": ["point", "comma"],
        "only_frauds_labelled": [true, false],
        "history": [true, false],
        "stage": ["train", "inspect", "refit"],
    }.items() %}
        {% do fraudsql._require(
            name, fraudsql.setting(name) in choices, choices | join(" or ") | lower
        ) %}
    {% endfor %}

    {% for name, (low, high) in {
        "seed": (0, 2 ** 63),
        "folds": (2, 10),
        "capacity": (1, 10 ** 9),
        "explained_alerts": (0, 10 ** 9),
        "drift_days": (1, 366),
        "backtest_periods": (0, 100),
        "backtest_days": (1, 31),
        "backtest_train_days": (2, 10000),
        "bootstrap_rounds": (10, 10000),
    }.items() %}
        {% set value = fraudsql.setting(name) %}
        {% do fraudsql._require(
            name,
            value is integer and low <= value <= high,
            "a whole number from " ~ low ~ " to " ~ high,
        ) %}
    {% endfor %}

    {% for name in ["fraud_rate", "flag_share"] %}
        {% set value = fraudsql.setting(name) %}
        {% do fraudsql._require(name, 0 < value | float(0) < 1, "above 0 and below 1") %}
    {% endfor %}

    {% for name in ["min_precision", "block_precision"] %}
        {% set value = fraudsql.setting(name) %}
        {% do fraudsql._require(name, 0 < value | float(0) <= 1, "above 0 and at most 1") %}
    {% endfor %}

    {% for name in ["beta", "alerts_per_day", "drift_limit"] %}
        {% set value = fraudsql.setting(name) %}
        {% do fraudsql._require(name, value is number and 0 < value < 1e100, "a number above 0") %}
    {% endfor %}

    {% for name in ["label_delay_days", "review_cost", "fraud_cost"] %}
        {% set value = fraudsql.setting(name) %}
        {% do fraudsql._require(name, value is number and 0 <= value < 1e100, "0 or more") %}
    {% endfor %}

    {% set options = fraudsql.setting("options") %}
    {% do fraudsql._require(
        "options",
        options is mapping and options.values() | reject("mapping") | list == [],
        "options by detector, such as {boosting: {depth: 3}}",
    ) %}
    {% set rules = fraudsql.setting("rules") %}
    {% do fraudsql._require(
        "rules",
        rules is mapping and rules.values() | reject("string") | list == [],
        "SQL conditions by name, such as {large: amount > 220}",
    ) %}
    {% do fraudsql._require(
        "backtest_detectors",
        fraudsql.backtest_names() | reject("in", ["all"] + fraudsql.chosen_detectors()) | list == [],
        "all, or among " ~ fraudsql.chosen_detectors() | join(", "),
    ) %}
    {% if execute and fraudsql.setting("backtest_until") is not none %}
        {% do fraudsql.moment("backtest_until") %}
    {% endif %}
    {% if fraudsql.setting("split") and fraudsql.setting("split_column") %}
        {% do fraudsql.fail(
            "set " ~ fraudsql.setting_name("split") ~ " or "
            ~ fraudsql.setting_name("split_column") ~ ", not both."
        ) %}
    {% endif %}
{% endmacro %}


{% macro _require(name, is_valid, expected) %}
    {% set value = fraudsql.setting(name) %}
    {% if value is not none and not is_valid %}
        {% do fraudsql.fail(
            fraudsql.setting_name(name) ~ " must be " ~ expected ~ ", not " ~ value ~ "."
        ) %}
    {% endif %}
{% endmacro %}
