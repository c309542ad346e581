{#
    (value, cause, words) for each value that differs from training's profile by more than real
    traffic could. A model without a profile has only its keys looked at.
#}
{% macro batch_changes(model, values, found, profile) %}
    {% set changes = [] %}
    {% set batch = {"rows": found.rows, "is_burst": profile.rows and fraudsql._is_burst(found, profile)} %}
    {% for value in values %}
        {% set now, usual = found[value.key], profile.get(value.key, {}) %}
        {% set is_compared = value.is_read and usual.filled %}
        {# Under 20 rows can be anything. #}
        {% set is_traffic = is_compared and found.rows >= 20 %}
        {% set change = value.kind in ["id", "card", "merchant", "key"] and fraudsql._mangled(value, now, usual)
            or is_compared and value.kind == "time" and now.filled and fraudsql._moved(model, now, usual)
            or is_traffic and not now.filled and fraudsql._emptied(batch, usual.filled / profile.rows)
            or is_traffic and now.filled and usual.levels and fraudsql._recoded(batch, now, usual.levels)
            or is_traffic and usual.sized and now.sized >= 20 and fraudsql._rescaled(batch, value.kind, now, usual) %}
        {% do changes.append((value, change[0], change[1])) if change %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{# An attack's rows are alike, and unlike the rest. They crowd onto few cards or merchants, or into a short time. #}
{% macro _is_burst(found, profile) %}
    {% for key in ["card", "merchant"] if key in found %}
        {% if 0 < 5 * found[key].different < [found.rows, profile[key].different] | min %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {% set now, usual = found.get("time_seconds", {}), profile.get("time_seconds", {}) %}
    {{ return(now.middle_half and usual.middle_half
        and found.rows / now.middle_half > 20 * usual.total / usual.middle_half) }}
{% endmacro %}


{% macro _mangled(value, now, usual) %}
    {% set as_text = ", as a spreadsheet leaves long numbers (export the column as text)" %}
    {% set usual_share = [usual.rounded / usual.long if usual.long else 0, 0.1] | max %}
    {% if now.shortened and not usual.shortened %}
        {{ return(("shortened", "holds " ~ fraudsql.shown(now.shortened) ~ ", which has lost digits" ~ as_text)) }}
    {% elif fraudsql.are_rounded(now, usual_share)
        or value.kind == "card" and usual_share < 0.5 and 0 < now.long == now.rounded and fraudsql._was_another_card(now.a_rounded)
    %}
        {{ return(("rounded", "is rounded to 15 digits, such as " ~ fraudsql.shown(now.a_rounded) ~ as_text)) }}
    {% elif value.kind != "id" and usual.padded and usual.fewest_digits > 3
        and not now.padded and 0 < (now.fewest_digits or 0) < usual.fewest_digits
    %}
        {{ return(("unpadded", "has lost the zeros in front of its values" ~ as_text)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Whether this card is new, and exactly one known card would round to it. Its last zero alone could be chance. #}
{% macro _was_another_card(card) %}
    {% set near = fraudsql.fetch("select distinct card from {0} where {1} limit 2".format(
        fraudsql.live("version_history"), fraudsql.may_be_rounded_from(fraudsql.text(card), "card")
    )) %}
    {{ return(near | length == 1 and near[0].card != card) }}
{% endmacro %}


{% macro _moved(model, now, usual) %}
    {# A stray row in the far future must not stand for the end of the log. #}
    {% set logged = fraudsql.fetch_one("select max(time_seconds) as latest from {0} where time_seconds <= {1}".format(
        fraudsql.live("decisions"), fraudsql.number(now.last)
    )).latest %}
    {% set end = [usual.last, logged or usual.last] | max %}
    {% set trained_by_then = usual.total * [now.last - usual.first, 0] | max / ((usual.last - usual.first) or 1) %}
    {% set days = ((now.first - end) / 86400) | int %}

    {% if now.last > 300 * end > 0 %}
        {{ return(("larger", "holds times hundreds of times as large as in training, so they are in another unit")) }}
    {% elif 50 * now.last < usual.first
        or 50 * now.last < usual.last and now.first < now.last and now.filled > 20 + 10 * trained_by_then
    %}
        {{ return(("smaller", "holds times far smaller than in training, so they are in another unit")) }}
    {% elif model.reads_history and days > 30 + model.label_delay_days %}
        {{ return(("after " ~ end, "starts " ~ days ~ " days after the history ends, so every card and merchant"
            ~ " would look new (score the days between first)")) }}
    {% elif model.reads_history and now.last < usual.first - 366 * 86400 %}
        {{ return(("before", "ends more than a year before the history starts")) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro _emptied(batch, filled) %}
    {% if fraudsql.is_beyond_chance(1 - filled, batch.rows) and filled >= (0.99 if batch.is_burst else 0.05) %}
        {{ return(("empty", "is empty in every row, where {0:.0%} of training's rows had a value".format(filled))) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# A new level is ordinary. It is a new code for an old one if that is gone, and it has about as many rows. #}
{% macro _recoded(batch, now, levels) %}
    {% if batch.is_burst or not now.other %} {{ return(none) }} {% endif %}
    {% set rare = [1 - levels.values() | sum, 0] | max %}
    {% set seen = [] %}
    {% for level in levels %} {% do seen.append(level) if loop.index in now.seen %} {% endfor %}
    {% set gone = levels | dictsort(by="value", reverse=true) | rejectattr(0, "in", seen) | list %}
    {% if not gone %} {{ return(none) }} {% endif %}

    {% set level, share = gone[0] %}
    {% set all_are_gone = gone | length == levels | length and rare <= 0.8 %}
    {% set lost = 1 - rare if all_are_gone else share if share >= [rare, 0.02] | max else 0 %}
    {% if fraudsql.is_beyond_chance(1 - lost, batch.rows) and now.others / batch.rows >= rare + lost / 2 %}
        {{ return(("recoded " ~ level, "seems recoded: {0}, {1:.0%} of training's rows, is gone, and values such as {2} have come".format(
            fraudsql.shown(level), share, fraudsql.shown(now.other)
        ))) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Card testing makes amounts small too, so smaller values count only if they also have more decimals. #}
{% macro _rescaled(batch, kind, now, usual) %}
    {% set ratio = now.median / usual.median %}
    {% set is_in_cents = kind == "amount" and now.whole == now.sized and usual.whole < usual.sized / 2 %}
    {% set is_finer = usual.whole == usual.sized and now.whole < now.sized / 2
        or usual.in_hundredths == usual.sized and now.in_hundredths < now.sized / 2 %}
    {% set words = "seems to be in another unit{0}: its typical value is {1:.4g}, and was {2:.4g} in training".format(
        ", such as cents" if kind == "amount" and ratio > 1 else "", now.median, usual.median
    ) %}
    {% if ratio >= 20 and (is_in_cents and now.high > now.median or not batch.is_burst and (kind == "amount" or now.median > usual.high)) %}
        {{ return(("larger", words)) }}
    {% elif ratio <= 1 / 40 and is_finer and not batch.is_burst %} {{ return(("smaller", words)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
