{# A rounded id may be another transaction's, so even one is refused if a known id could have become it. #}
{% macro refuse_mangled_ids(found, arriving, columns) %}
    {% set measures = fraudsql.key_measures("transaction_id") %}
    {% do measures.update(shortened=measures.shortened ~ " filter (where not is_known)") %}
    {% set ids = fraudsql.fetch_one("select " ~ fraudsql.select_list(measures) ~ " from " ~ found) %}
    {% set advice = " Nothing of it is stored. Export the ids as text, which a spreadsheet leaves whole" %}
    {% if ids.shortened %}
        {% do fraudsql.fail("the feedback names the id " ~ fraudsql.shown(ids.shortened) ~ ", which has lost digits." ~ advice ~ ".") %}
        {% elif (0 < ids.long == ids.rounded or fraudsql.are_rounded(ids)) and not fraudsql.setting("accept_changes") %}
        {% set query %}
            select listed.transaction_id
            from {{ found }} as listed
            inner join
                ({{ fraudsql.known_transactions(arriving, columns) }}) as known
                on {{ fraudsql.may_be_rounded_from("listed.transaction_id", "known.transaction_id") }}
            where length(listed.transaction_id) > 15 and right(listed.transaction_id, 1) = '0' and right(known.transaction_id, 1) <> '0'
            order by 1
            limit 1
        {% endset %}
        {% for row in fraudsql.fetch(query) %}
            {% do fraudsql.fail(
                "the feedback's ids seem rounded to 15 digits, so " ~ fraudsql.shown(row.transaction_id) ~ " may stand for another"
                ~ " transaction." ~ advice ~ " or, if they are right, add " ~ fraudsql.setting_name("accept_changes") ~ "."
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A chargeback may be older than every stored row. Where most ids are unknown, the file is the wrong one. #}
{% macro check_unknown_ids(found) %}
    {% set ids = fraudsql.fetch_one(
        "select count(*) as total, count(transaction_id) as named, count(case when not is_known then 1 end) as unknown,"
        ~ " min(case when not is_known then transaction_id end) as example from " ~ found
    ) %}
    {% set words = "the feedback names the id " ~ fraudsql.shown(ids.example)
        ~ (" and " ~ (ids.unknown - 1) ~ " more" if ids.unknown > 1 else "") ~ ", which no training or logged scoring has seen." %}
    {% if ids.named < ids.total %}
        {% do fraudsql.fail("the feedback has a verdict without an id, so nothing of it is stored.") %}
    {% elif ids.unknown * 2 > ids.total %}
        {% do fraudsql.fail(words ~ " That is {0} of its {1} ids, so nothing of it is stored.".format(ids.unknown, ids.total)
            ~ " Mend the ids, or score those transactions first.") %}
    {% elif ids.unknown %}
        {% do fraudsql.say(words ~ " So {0} of its {1} ids could not be matched.".format(ids.unknown, ids.total)
            ~ " Give the file again once those transactions are scored.") %}
    {% endif %}
{% endmacro %}
