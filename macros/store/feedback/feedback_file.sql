{#
    A SELECT of the verdicts in a user's relation, one for each transaction_id. `roles` are those
    of the transactions, and `trained_fraud_value` the label that meant fraud in training.
#}
{% macro listed_verdicts(given, roles, trained_fraud_value) %}
    {% set columns = fraudsql.typed_columns(given) %}
    {% set id, verdict = fraudsql._feedback_columns(columns, roles) %}
    {% set reviewer = fraudsql.setting("reviewer") %}
    {% do fraudsql._refuse_row_numbers(given, columns, id, roles) %}
    {% set is_fraud = fraudsql._verdict_value(given, verdict, roles, trained_fraud_value) if verdict else "1" %}
    -- An id that is listed as both is a fraud, since a chargeback comes last.
    select transaction_id, max(is_fraud) as is_fraud, max(reviewer) as reviewer, max(note) as note
    from
        (
            select *, max(is_fraud) over (partition by transaction_id) as holding
            from
                (
                    select
                        {{ fraudsql._listed_key(id) }} as transaction_id,
                        {{ is_fraud }} as is_fraud,
                        coalesce(
                            {{ fraudsql._remark(columns, "reviewer") }},
                            {{ fraudsql.text(reviewer) if reviewer else "null" }}
                        ) as reviewer,
                        {{ fraudsql._remark(columns, "note") }} as note
                    from {{ given }}
                ) as verdicts
        ) as ranked
    where is_fraud = holding
    group by transaction_id
{% endmacro %}


{# The usual names of the columns for who judged, and why. #}
{% macro _remark_names() %}
    {{ return({"reviewer": ["reviewer", "reviewedby", "analyst"], "note": ["note", "notes", "comment", "comments"]}) }}
{% endmacro %}


{% macro _remark(columns, kind) %}
    {% for name in fraudsql._remark_names()[kind] %}
        {% for column in columns if fraudsql.bare_name(column.name) == name %}
            {{ return(fraudsql._listed_key(column)) }}
        {% endfor %}
    {% endfor %}
    {{ return(fraudsql.dialect().as_text("null")) }}
{% endmacro %}


{# A text without the apostrophe that keeps a spreadsheet from running it in a written file. #}
{% macro _listed_key(id) %}
    {% set key = fraudsql.as_key(id) %}
    {{ return("case when {0} then substr({1}, 2) else {1} end".format(
        fraudsql.dialect().matches(key, fraudsql.text("^'[-=+@]")), key
    )) }}
{% endmacro %}


{#
    The scores of a file without ids hold its row numbers, which would match other rows here.
    A queue's file, which has the column card_score, names logged rows by their whole keys.
#}
{% macro _refuse_row_numbers(given, columns, id, roles) %}
    {% if id.name | lower != roles.get("id", {}).get("name") | lower
        and "card_score" not in columns | map(attribute="name")
    %}
        {% set query %}
            select row_number, batch
            from {{ fraudsql.standing("decisions") }} as standing
            where id is null and {{ fraudsql.dialect().as_text("row_number") }}
                in (select {{ fraudsql.as_key(id) }} from {{ given }})
            order by decided_at desc, row_number
            limit 1
        {% endset %}
        {% for row in fraudsql.fetch(query) %}
            {% do fraudsql.fail((
                "the feedback names {0}, which is a row number in more than one file, so nothing of"
                ~ " it is stored. Use the queue's file, or the keys in the table decisions: {1}-{0}"
                ~ " is that row of the last file scored."
            ).format(row.row_number, row.batch)) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# (id, verdict). A bare list of ids has no verdict column, and lists frauds. #}
{% macro _feedback_columns(columns, roles) %}
    {% set columns = columns | rejectattr("name", "eq", "fraudsql_row") | list %}
    {# Without a source, these settings can only be about the feedback. #}
    {% for role in ["id", "label"] if not fraudsql.setting("source") and fraudsql.setting(role) | lower != "none" %}
        {% do fraudsql.find_column(columns, fraudsql.setting(role), role) %}
    {% endfor %}
    {% set id = fraudsql.label_table_column(columns, "id", roles) %}
    {% set lists_frauds = columns | length == 1 or fraudsql.setting("label") | lower == "none"
        and fraudsql.setting("label") is not none %}
    {% set verdict = none if lists_frauds
        else fraudsql.label_table_column(columns, "label", roles, ["verdict"]) %}
    {% set listed = " Its columns are " ~ columns[:40] | map(attribute="name") | join(", ") ~ "." %}
    {% if not id %}
        {% do fraudsql.fail(
            "the feedback has no id column. Call it transaction_id, or name it with "
            ~ fraudsql.setting_name("id") ~ "." ~ listed
        ) %}
    {% elif not (verdict or lists_frauds) %}
        {% do fraudsql.fail(
            "the feedback has no verdict column. If every row is a fraud, as in a list of chargebacks, set "
            ~ fraudsql.setting_name("label") ~ " to none. Otherwise set it to the column of verdicts." ~ listed
        ) %}
    {% endif %}
    {{ return((id, verdict)) }}
{% endmacro %}


{# 1, 0, or null for a row without a verdict. A word that is not known to mean either is refused. #}
{% macro _verdict_value(given, column, roles, trained_fraud_value) %}
    {% set word = fraudsql.as_word(column) %}
    {% set value %}
        case
            {%- for known, verdict in fraudsql._meanings(column, roles.get("label", {}), trained_fraud_value).items() %}
            when {{ word }} = {{ fraudsql.text(known) }} then {{ verdict }}
            {%- endfor %}
        end
    {% endset %}
    {% do fraudsql.refuse_value(
        given,
        column,
        word ~ " is not null and " ~ value ~ " is null",
        "a verdict",
        "Write 1 or fraud, 0 or authentic, or nothing while a case is open. Name your own words with "
        ~ fraudsql.setting_name("fraud_value") ~ " and " ~ fraudsql.setting_name("authentic_values")
        ~ ". No feedback is stored.",
    ) %}
    {{ return(value) }}
{% endmacro %}


{# {word: 1 or 0}. The label column of training keeps the words that it had there. #}
{% macro _meanings(column, label, trained_fraud_value) %}
    {% set yes, no = fraudsql.label_words() %}
    {% set fraud_value, trained = fraudsql.setting("fraud_value"), fromjson(label.get("label_values") or "[]") %}
    {% if fraud_value is none and column.name | lower == label.get("name") | lower %}
        {% set fraud_value = trained_fraud_value %}
    {% endif %}
    {% set fraud_value = none if fraud_value is none else fraud_value | string | trim | lower %}
    {% if fraud_value in no %} {% set yes, no = no, yes %}
    {% elif fraud_value and fraud_value not in yes %} {% set yes = [fraud_value] %}
    {% endif %}

    {% set meanings = {} %}
    {% for words, verdict in [
        (fraudsql.verdict_words()[0], 1),
        (fraudsql.verdict_words()[1] + no + (trained if fraud_value in trained else []), 0),
        (yes, 1),
        (fraudsql.setting("authentic_values") | map("trim") | map("lower") | reject("eq", fraud_value), 0),
    ] %}
        {% for word in words %} {% do meanings.update({word: verdict}) %} {% endfor %}
    {% endfor %}
    {{ return(meanings) }}
{% endmacro %}
