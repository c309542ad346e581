{# The spans that history is summed over, in days. No feature looks further back than the last. #}
{% macro history_days() %} {{ return([1, 7, 30]) }} {% endmacro %}


{#
    The history features that these columns allow. Each has a `name`, a `kind`, the `roles` that it
    reads, and a `formula` over the measures in history_measures.sql.
#}
{% macro history_features(columns) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% if not (fraudsql.setting("history") and fraudsql.has_past(roles)) %}
        {{ return([]) }}
    {% endif %}
    {% set month = fraudsql.history_days() | last %}

    {% set features = [] %}
    {% for days in fraudsql.history_days() %}
        {% do features.extend([
            ("card_count_{0}d".format(days), ["card"], "1 + card_uses_{0}d".format(days)),
            ("card_mean_amount_{0}d".format(days), ["card", "amount"],
                "(mills + card_mills_{0}d) / 1e3 / (1 + card_amounts_{0}d)".format(days)),
            ("merchant_count_{0}d".format(days), ["merchant"], "merchant_uses_{0}d".format(days)),
            ("merchant_fraud_rate_{0}d".format(days), ["merchant", "label"],
                "merchant_frauds_{0}d / greatest(merchant_uses_{0}d, 1e0)".format(days)),
        ]) %}
    {% endfor %}

    {# A thief's spending hides in the card's mean, so it is also set against the weeks before. #}
    {% set usual = "card_mills_{0}d / nullif(card_amounts_{0}d * 1e0, 0)".format(month) %}
    {% set earlier = "(card_mills_{0}d - card_mills_7d) / nullif((card_amounts_{0}d - card_amounts_7d) * 1e0, 0)"
        .format(month) %}
    {% set this_week = "sqrt(cast(card_squares_7d as double) / nullif(card_amounts_7d, 0))" %}
    {% set log_ratio = "coalesce(ln((1e3 + {0}) / (1e3 + {1})), 0)".format %}
    {% set streak = "least(frauds_since_authentic, merchant_frauds_{0}d)".format(month) %}

    {# What never happened within a span counts as having happened at its far end. A day has
       864e8 microseconds, and day 0 was a Thursday. #}
    {% set label_horizon = fraudsql.number(month + fraudsql.setting("label_delay_days")) %}
    {% do features.extend([
        ("amount_to_card_mean", ["card", "amount"], log_ratio("mills", usual)),
        ("amount_to_earlier_weeks", ["card", "amount"], log_ratio("mills", earlier)),
        ("card_week_to_earlier_weeks", ["card", "amount"], log_ratio(this_week, earlier)),
        ("days_since_card_use", ["card"], "coalesce(since_card_use / 864e8, {0})".format(month)),
        ("is_new_merchant", ["card", "merchant"], "cast(since_visit is null as int)"),
        ("days_since_last_merchant_fraud", ["merchant", "label"],
            "coalesce(since_last_merchant_fraud / 864e8, {0})".format(label_horizon)),
        ("days_since_first_merchant_fraud", ["merchant", "label"],
            "coalesce(since_first_merchant_fraud / 864e8, {0})".format(label_horizon)),
        ("merchant_fraud_streak", ["merchant", "label"], streak),
        ("merchant_fraud_streak_days", ["merchant", "label"],
            "case when {0} > 0 then coalesce(since_merchant_authentic / 864e8, {1}) else 0 end"
            .format(streak, label_horizon)),
        ("is_last_merchant_label_fraud", ["merchant", "label"], "cast({0} > 0 as int)".format(streak)),
        ("is_night", [], "cast(time_seconds - 86400 * floor(time_seconds / 86400) < 6 * 3600 as int)"),
        ("is_weekend", ["date"], "cast((floor(time_seconds / 86400) % 7 + 7) % 7 in (2, 3) as int)"),
    ]) %}

    {% set present = roles | list + (["label"] if fraudsql.has_labels(roles) else [])
        + (["date"] if roles.time.holds_dates or roles.time.type == "timestamp" else []) %}
    {% set allowed = [] %}
    {% for name, needs, formula in features if not needs | reject("in", present) | list %}
        {% do allowed.append({
            "name": name,
            "kind": "flag" if name.startswith("is_") else "number",
            "roles": needs | reject("in", ["label", "date"]) | list + ["time"],
            "formula": formula,
            "by_currency": "currency" in roles,
        }) %}
    {% endfor %}
    {{ return(allowed) }}
{% endmacro %}
