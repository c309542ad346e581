{#
    What was known at each event, as {name: window SQL}.

    A card's spans end just before the event, so rows with equal times never see each other. A
    merchant's end just before the label delay, so they hold only labels that have arrived. Where
    there is a currency, a card's amounts are summed within each.
#}
{% macro history_measures(engine=none, by_currency=false) %}
    {% set purse = "card, currency" if by_currency else "card" %}
    {% set delay = fraudsql.setting("label_delay_days") %}
    {% set month = fraudsql.history_days() | last %}
    {% set measures = {} %}

    {% for days in fraudsql.history_days() %}
        {% set card, merchant = fraudsql._span("card", days), fraudsql._span("merchant", days, delay) %}
        {% for name, value, span in [
            ("card_uses", "uses", card),
            ("card_amounts", "case when mills is not null then uses end", fraudsql._span(purse, days)),
            ("card_mills", "uses * mills", fraudsql._span(purse, days)),
            ("merchant_uses", "uses", merchant),
            ("merchant_frauds", "frauds", merchant),
        ] %}
            {% do measures.update({name ~ "_" ~ days ~ "d": fraudsql.trailing_sum(value, span, engine)}) %}
        {% endfor %}
    {% endfor %}

    {% set merchant = fraudsql._span("merchant", month, delay) %}
    {% set is_authentic = "uses > frauds" %}
    {% set square = "uses * cast(mills as decimal(14, 0)) * cast(mills as decimal(19, 0))" %}
    {% do measures.update(
        card_squares_7d=fraudsql.trailing_sum(square, fraudsql._span(purse, 7), engine),
        since_card_use=fraudsql.since_last("uses = 1", fraudsql._span("card", month)),
        since_visit=fraudsql.since_last("uses = 1", fraudsql._span("card, merchant", month)),
        frauds_since_authentic=fraudsql.growth_since_last(is_authentic, "merchant_frauds_so_far", merchant),
        since_merchant_authentic=fraudsql.since_last(is_authentic, merchant),
        since_last_merchant_fraud=fraudsql.since_last("frauds = 1", merchant),
        since_first_merchant_fraud=fraudsql.since_first("frauds = 1", merchant, engine),
    ) %}
    {{ return(measures) }}
{% endmacro %}


{# From `delay + days` before an event up to, but not at, `delay` before it, in microseconds. #}
{% macro _span(partition, days, delay=0) %}
    {% set end = (delay * 86400 * 10 ** 6) | round | int %}
    {{ return({
        "partition": partition, "order": "moment", "far": end + (days * 86400 * 10 ** 6) | round | int, "near": end + 1
    }) }}
{% endmacro %}
