{#
    Each logged decision on a transaction as it was made, the earliest first: the log's own columns,
    and `model`, `model_decision`, `rule`, `inputs`, `features`, `reasons` and `withdrawn_at`. Nothing
    is read from the history, and a rule is the one that was in force then.
#}
{% macro explanations(transaction_id) %}
    {% set sql, key = fraudsql.dialect(), fraudsql.text(transaction_id | string | trim) %}
    {% set entries = fraudsql.work_table("entries", fraudsql._entries_of(key)) %}
    {% set found = fraudsql.fetch("select * from " ~ entries ~ " order by fraudsql_row") %}
    {% if not found %}
        {% do fraudsql.drop_work_tables() %}
        {% do fraudsql.fail("the log has no decision on " ~ fraudsql.shown(transaction_id) ~ ". It holds the rows that were"
            ~ " scored and logged, under the `transaction_id` of the view decisions, and not those of a training.") %}
    {% endif %}

    {% set explained = [] %}
    {% for entry in found %}
        {% set model = fraudsql.saved_model(entry.detector, entry.version) %}
        {% set row = "(select * from {0} where fraudsql_row = {1})".format(entries, entry.fraudsql_row) %}
        {% set rule = fraudsql.fetch_one(
            "select name, action, condition, list_column, inputs, added_at from {0} where name = {1}".format(
                fraudsql.stored("rules"), fraudsql.text(entry.rule)
            ) ~ " and added_at <= (select max(decided_at) from " ~ row ~ " as entry) order by revision desc limit 1"
        ) if entry.rule else none %}
        {% do model.update(rules=[dict(rule, inputs=fromjson(rule.pop("inputs")))] if rule else []) %}

        {% set features, reasons = fraudsql._features_and_reasons(model, row) %}
        {% for feature in fraudsql.rule_inputs(model.rules, "feature") %}
            {% do features.setdefault(feature.name, entry.get(fraudsql.logged_feature_name(feature))) %}
        {% endfor %}
        {% do explained.append({
            "transaction_id": entry.transaction_id,
            "decision": entry.decision,
            "decided_at": entry.decided_at,
            "batch": entry.batch,
            "withdrawn_at": entry.withdrawn_at,
            "version": entry.version,
            "detector": entry.detector,
            "score": entry.score,
            "threshold": model.threshold,
            "block_threshold": model.block_threshold,
            "model_decision": fraudsql.fetch_one(
                "select " ~ fraudsql.decision("score", model) ~ " as decision from " ~ row ~ " as entry"
            ).decision,
            "rule": rule,
            "inputs": fraudsql.fetch_one("select * from " ~ fraudsql.restored_rows(model, row)),
            "features": features,
            "reasons": reasons,
            "feedback": fraudsql.fetch(
                "select is_fraud, recorded_at, reviewer, note from " ~ fraudsql.live("feedback") ~ " as verdicts semi join "
                ~ row ~ " as entry on " ~ fraudsql.is_verdict_on("entry") ~ " order by recorded_at, revision"
            ),
        }) %}
    {% endfor %}
    {% do fraudsql.drop_work_tables() %}
    {{ return(explained) }}
{% endmacro %}


{% macro _entries_of(key) %}
    select
        entries.*,
        withdrawn_at,
        row_number() over (order by decided_at, version, detector) as fraudsql_row
    from
        (
            select {{ fraudsql.logged_key() }} as transaction_id, *
            from {{ fraudsql.stored("decisions") }}
        ) as entries
    left join
        (
            select distinct batch, stored_at, withdrawn_at from {{ fraudsql.stored("withdrawals") }}
        ) as gone
        on entries.batch = gone.batch
        and entries.decided_at = gone.stored_at
    where entries.transaction_id = {{ key }}
{% endmacro %}


{# A model of format 1 doesn't list its features, so the log could keep none. #}
{% macro _features_and_reasons(model, row) %}
    {% set listed = fraudsql.saved_features(model) %}
    {% if not listed %} {{ return(({}, [])) }} {% endif %}
    {% set values = fraudsql.fetch_one(
        fraudsql.logged_ctes(model, row) ~ " select " ~ listed | map(attribute="feature") | join(", ") ~ " from decided"
    ) %}
    {% set features = {} %}
    {% for feature in listed %}
        {% do features.update({feature.name: values[feature.feature]}) %}
    {% endfor %}
    {{ return((features, fraudsql.fetch(
        "select " ~ fraudsql.dialect().all_except("row_key, rank") ~ " from (" ~ fraudsql.stored_reasons(model, row)
        ~ ") as reasons order by rank nulls last"
    ))) }}
{% endmacro %}
