{# The past of each entity alone: the card, the merchant, a device. #}
{% macro add_entity_features(made) %}
    {% for key, about in made["keys"].items() if about.is_entity %}
        {% set blanks = {"key": key, "noun": about.noun, "at": "at" if key == "merchant" else "with"} %}
        {# merchant_count_1d is taken: it ends at the label delay. #}
        {% set count = "recent_count" if key == "merchant" else "count" %}
        {% for span, period in [("10m", "10 minutes"), ("1h", "an hour"), ("1d", "a day"), ("7d", "7 days"), ("30d", "30 days")] %}
            {% do fraudsql.add_features(made, "counts and amounts", [
                ("<key>_" ~ count ~ "_<span>", "key_<key>", "1 + total(uses, <key>, <span>)", "{} payments <at> this <noun> in <period>"),
            ] + [
                ("<key>_sum_<span>", "key_<key> mills", "total(spent, <key>, <span>) / 1e3", "{} spent before <at> this <noun> in <period>"),
            ] * (span in ["1h", "1d", "7d"]), dict(blanks, span=span, period=period)) %}
        {% endfor %}

        {% do fraudsql.add_features(made, "counts and amounts", [
            ("amount_to_<key>_mean", "key_<key> mills", fraudsql.log_ratio("mills", fraudsql.mean_mills(key, "30d")),
                "the amount is {e} times this <noun>'s mean"),
            ("<key>_day_to_earlier_days", "key_<key> mills",
                fraudsql.log_ratio(fraudsql.mean_mills(key, "1d"), fraudsql.mean_mills(key, "30d before 2d")),
                "the last day's amounts are {e} times this <noun>'s earlier ones"),
            ("<key>_pace_1d", "key_<key>", "ln((1 + total(uses, <key>, 1d)) / (1 + total(uses, <key>, 30d before 1d) / 3e1))",
                "this <noun> is {e} times as busy as on its usual day"),
        ], blanks) %}
        {% do fraudsql.add_features(made, "first and last seen", [
            ("days_since_<key>_use", "key_<key>", "coalesce(since_last(uses, <key>, 30d), 30)", "{d30} since this <noun>'s last payment"),
            ("days_since_first_<key>_use", "key_<key>", "least(coalesce(since_first(uses, <key>, 90d), 0), 30)",
                "{d30} since this <noun> was first seen"),
        ], blanks) %}
        {% do fraudsql.add_features(made, "known frauds", [
            ("<key>_fraud_rate_30d", "key_<key> label",
                "total(frauds, <key>, 30d before delay) / greatest(total(uses, <key>, 30d before delay), 1e0)",
                "{p} of this <noun>'s payments were fraud in the latest 30 days with labels"),
            ("<key>_frauds_60d", "key_<key> label", "total(frauds, <key>, 60d before delay)", "{} known frauds <at> this <noun> in 60 days"),
        ], blanks) %}
        {% do fraudsql.add_features(made, "links to known fraud", [
            ("<key>_linked_count_30d", "key_<key> label", "total(links, <key>, 30d before delay)",
                "{} recent payments <at> this <noun> were by cards with known fraud"),
            ("<key>_linked_share_30d", "key_<key> label", "total(links, <key>, 30d before delay) / (1e0 + total(uses, <key>, 60d))",
                "{p} of this <noun>'s recent payments were by cards with known fraud"),
        ], blanks) if key != "card" and "key_card" in made.terms %}
    {% endfor %}

    {% set count = "nullif(cast(total(priced, card, 59d before 1d) as double), 0)" %}
    {% set mean = "total(logs, card, 59d before 1d) / " ~ count %}
    {# Of the amounts' logs, in thousandths. It is at least 0.3, since a card may have few or equal amounts. #}
    {% set spread = "sqrt(9e4 + total(squared_logs, card, 59d before 1d) / {0} - power({1}, 2))".format(count, mean) %}
    {% do fraudsql.add_features(made, "counts and amounts", [
        ("card_amount_spread", "key_card mills", spread ~ " / 1e3", "this card's amounts vary by a factor of {e}"),
        ("amount_in_card_spreads", "key_card mills", "(ln(1 + mills / 1e3) * 1e3 - {0}) / {1}".format(mean, spread),
            "the amount lies {} standard deviations above this card's usual one"),
        ("card_largest_1d", "key_card mills", "largest(size, card, 1d) / 1e3", "this card's largest payment in a day was {}"),
        ("card_largest_2d", "key_card mills", "largest(size, card, 2d) / 1e3", "this card's largest payment in 2 days was {}"),
        ("card_smallest_1d", "key_card mills", "smallest(size, card, 1d) / 1e3", "this card's smallest payment in a day was {}"),
        ("card_last_amount", "key_card mills", "last(size, card, 30d) / 1e3", "this card's last payment was of {}"),
        ("amount_to_card_largest", "key_card mills", fraudsql.log_ratio("mills", "largest(size, card, 30d before 2d)"),
            "the amount is {e} times this card's largest of earlier days"),
        ("card_night_count_1d", "key_card", "total(nightly, card, 1d)", "{} payments with this card between 22:00 and 06:00 in a day"),
        ("card_night_sum_2d", "key_card mills", "total(nightly_spent, card, 2d) / 1e3",
            "{} spent with this card between 22:00 and 06:00 in 2 days"),
    ]) %}
{% endmacro %}


{# The card together with each other entity and each category. #}
{% macro add_pair_features(made) %}
    {% for key, about in made["keys"].items() if about.is_paired %}
        {% set blanks = {"key": key, "noun": about.noun, "at": "at" if key == "merchant" else "with", "both": "key_card key_" ~ key} %}
        {% do made["values"].update({"new_" ~ key: "case when key_card is not null and key_{0} is not null".format(key)
            ~ " and since_last(uses, card+{0}, 30d) is null then uses else 0 end".format(key)}) %}
        {% set is_new = "cast(since_last(uses, card+<key>, 30d) is null as int)" %}
        {% do fraudsql.add_features(made, "the card's habits", [
            ("days_since_<key>_on_card", "<both>", "coalesce(since_last(uses, card+<key>, 90d), 90)",
                "{d90} since this card was last seen with this <noun>"),
            ("days_since_first_<key>_on_card", "<both>", "least(coalesce(since_first(uses, card+<key>, 90d), 0), 30)",
                "{d30} since this card was first seen with this <noun>"),
            ("<key>_share_of_card", "<both>", "total(uses, card+<key>, 89d before 1d) / (1e0 + total(uses, card, 89d before 1d))",
                "{p} of this card's earlier payments had this <noun>"),
            ("<key>_count_on_card_1d", "<both>", "1 + total(uses, card+<key>, 1d)", "{} payments with this card and this <noun> in a day"),
            ("card_new_<key>_count_1d", "key_card", "total(new_<key>, card, 1d)", "{} times in a day this card had a new <noun>"),
        ] + ([
            ("<key>_new_cards_1d", "<both>", is_new ~ " + total(new_<key>, <key>, 1d)", "{} new cards <at> this <noun> in a day"),
            ("<key>_new_cards_7d", "<both>", is_new ~ " + total(new_<key>, <key>, 7d)", "{} new cards <at> this <noun> in 7 days"),
            ("<key>_new_cards_30d", "<both>", is_new ~ " + total(new_<key>, <key>, 30d)", "{} new cards <at> this <noun> in 30 days"),
        ] if about.is_entity else [
            ("amount_to_card_mean_for_<key>", "<both> mills", fraudsql.log_ratio("mills", fraudsql.mean_mills("card+" ~ key, "89d before 1d")),
                "the amount is {e} times this card's mean for this <noun>"),
        ]), blanks) %}
    {% endfor %}
{% endmacro %}
