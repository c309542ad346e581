{#
    The features of a card's and a merchant's past that every table gets. What never happened within
    a span counts as having happened at its far end.
#}
{% macro add_named_features(made) %}
    {% for span, period in [("1d", "1 day"), ("7d", "7 days"), ("30d", "30 days")] %}
        {% do fraudsql.add_features(made, "counts and amounts", [
            ("card_count_<span>", "key_card", "1 + total(uses, card, <span>)", "{} payments with this card in <period>"),
            ("card_mean_amount_<span>", "key_card mills",
                "(mills + total(spent, card, <span>)) / 1e3 / (1 + total(priced, card, <span>))",
                "this card's payments average {} over <period>"),
            ("merchant_count_<span>", "key_merchant", "total(uses, merchant, <span> before delay)",
                "{} payments at this merchant in the latest <period> with labels"),
        ], {"span": span, "period": period}, is_named=true) %}
        {% do fraudsql.add_features(made, "known frauds", [
            ("merchant_fraud_rate_<span>", "key_merchant label",
                "total(frauds, merchant, <span> before delay) / greatest(total(uses, merchant, <span> before delay), 1e0)",
                "{p} of this merchant's payments were fraud in the latest <period> with labels"),
        ], {"span": span, "period": period}, is_named=true) %}
    {% endfor %}

    {# A thief's spending hides in the card's mean, so it is also set against the weeks before. #}
    {% set earlier = fraudsql.mean_mills("card", "23d before 7d") %}
    {% set this_week = "sqrt(cast(total(squared, card, 7d) as double) / nullif(total(priced, card, 7d), 0))" %}
    {% do fraudsql.add_features(made, "counts and amounts", [
        ("amount_to_card_mean", "key_card mills", fraudsql.log_ratio("mills", fraudsql.mean_mills("card", "30d")),
            "the amount is {e} times this card's mean"),
        ("amount_to_earlier_weeks", "key_card mills", fraudsql.log_ratio("mills", earlier),
            "the amount is {e} times this card's mean before this week"),
        ("card_week_to_earlier_weeks", "key_card mills", fraudsql.log_ratio(this_week, earlier),
            "this week's amounts are {e} times this card's earlier ones"),
    ], is_named=true) %}
    {% do fraudsql.add_features(made, "first and last seen", [
        ("days_since_card_use", "key_card", "coalesce(since_last(uses, card, 30d), 30)", "{d30} since this card's last payment"),
        ("is_new_merchant", "key_card key_merchant", "cast(since_last(uses, card+merchant, 30d) is null as int)",
            "this card has not been at this merchant for 30 days | this card has been at this merchant lately"),
    ], is_named=true) %}

    {% do fraudsql.add_features(made, "known frauds", [
        ("days_since_last_merchant_fraud", "key_merchant label", "coalesce(since_last(frauds, <labelled>), <horizon>)",
            "{d<cap>} since this merchant's last known fraud"),
        ("days_since_first_merchant_fraud", "key_merchant label", "coalesce(since_first(frauds, <labelled>), <horizon>)",
            "{d<cap>} since this merchant's first recent fraud"),
        ("merchant_fraud_streak", "key_merchant label", "<streak>", "{} known frauds in a row at this merchant"),
        ("merchant_fraud_streak_days", "key_merchant label",
            "case when <streak> > 0 then coalesce(since_last(authentic, <labelled>), <horizon>) else 0 end",
            "{d<cap>} of nothing but fraud at this merchant"),
        ("is_last_merchant_label_fraud", "key_merchant label", "cast(<streak> > 0 as int)",
            "this merchant's last labelled payment was fraud | this merchant's last labelled payment was no fraud"),
    ], {
        "streak": "least(streak(frauds, <labelled>), total(frauds, <labelled>))",
        "labelled": "merchant, 30d before delay",
        "cap": (30 + fraudsql.setting("label_delay_days")) | int | string,
        "horizon": fraudsql.number(30 + fraudsql.setting("label_delay_days")),
    }, is_named=true) %}

    {# Day 0 was a Thursday. #}
    {% do fraudsql.add_features(made, "the time", [
        ("is_night", "moment", "cast(time_seconds - 86400 * floor(time_seconds / 86400) < 6 * 3600 as int)",
            "before 06:00 | after 06:00"),
        ("is_weekend", "moment date", "cast((floor(time_seconds / 86400) % 7 + 7) % 7 in (2, 3) as int)",
            "at the weekend | on a weekday"),
    ], is_named=true) %}
{% endmacro %}


{#
    For rules alone: every fraud that the history holds of the card, however lately it was confirmed.
    In training that would give labels away. A fraud with a dated report counts from then on.
#}
{% macro add_known_frauds(made) %}
    {% do fraudsql.add_features(made, "known frauds", [(
        "card_known_frauds", "key_card",
        "total(frauds, card, <rest>d before delay) + total(undated_frauds, card, delay)", "{} known frauds with this card",
    )], {"rest": [90 - fraudsql.setting("label_delay_days"), 1] | max | int | string}, is_named=true) %}
{% endmacro %}


{% macro mean_mills(keys, span) %}
    {{ return("total(spent, {0}, {1}) / nullif(total(priced, {0}, {1}) * 1e0, 0)".format(keys, span)) }}
{% endmacro %}


{# The log of the ratio of two amounts in mills; 0 if there is nothing to compare with. #}
{% macro log_ratio(one, other) %}
    {{ return("coalesce(ln((1e3 + {0}) / (1e3 + {1})), 0)".format(one, other)) }}
{% endmacro %}
