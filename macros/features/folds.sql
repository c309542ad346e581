{#
    The models that a detector with folds fits: 0, and one without each fold. One fold is enough where
    only later rows may judge, or where it holds a thousand frauds.
#}
{% macro folds() %}
    {% set dataset, parts = fraudsql.dataset(), fraudsql.setting("folds") %}
    {% set has_plenty = (dataset.fitting_frauds or 0) >= 1000 * parts %}
    {{ return([0, 1] if dataset.split_kind == "time" or has_plenty else range(parts + 1) | list) }}
{% endmacro %}


{#
    The draw that gives each of these rows its part. A card's frauds come in a run, so its rows stay
    together, or a model would be judged on cards that it knows were hit. That needs frauds on enough cards.
#}
{% macro part_draw(rows) %}
    {% set found = fraudsql.fetch_one(
        "select count(*) as cards, max(frauds) * 4 <= sum(frauds) as are_spread from (select count(*) as frauds from "
        ~ rows ~ " where is_fraud = 1 and card is not null group by card) as by_card"
    ) %}
    {% set is_by_card = found.are_spread and found.cards >= 3 * fraudsql.setting("folds") %}
    {{ return(fraudsql.uniform(fraudsql.hash_of("card") if is_by_card else "row_hash", "fold")) }}
{% endmacro %}


{# The hash of a row's card or merchant; its own if it has none. #}
{% macro hash_of(party) %}
    {{ return("coalesce({0}, row_hash)".format(fraudsql.dialect().hexadecimal_to_integer("substr(md5(" ~ party ~ "), 1, 7)"))) }}
{% endmacro %}
