{#
    Appends the study's models to the store as a new version. Its rows in `policies` come last, and
    readers ignore what has none, so a run that dies on the way adds no version.

    After a refit, `fitted` is the schema that holds the refitted study. The champion and the
    metrics are those of the judged one.
#}
{% macro publish(fitted=none) %}
    {% set study = {} %}
    {% for name in ["new_models", "new_history", "new_baselines", "new_steps", "detector_scores", "input_columns"] %}
        {% do study.update({name: fitted ~ "." ~ name if fitted else fraudsql.local_ref(name)}) %}
    {% endfor %}
    {% set champion = fraudsql.fetch_one(
        "select detector, threshold, block_threshold, history_key from " ~ study.new_models
        ~ " where detector = " ~ fraudsql.text(fraudsql.champion().detector)
    ) %}
    {% if not fraudsql.has_rows() %} {{ return(none) }} {% endif %}
    {% set training = fraudsql.text(invocation_id) %}
    {% set version = fraudsql.next_number("policies", "version") %}

    {% do fraudsql._append_history(study, champion.history_key) %}
    {% do fraudsql.append("cases", fraudsql._open_cases(study, champion, training)) %}
    {% do fraudsql.append_baselines(study, training) %}
    {% do fraudsql.append("saved_models", fraudsql._judged_models(study, champion, training)) %}
    {% set objection = fraudsql._objection(champion.detector, training, version) %}
    {% do fraudsql.append(
        "policies",
        "select {0}, detector, {1}, threshold, block_threshold, true, policy, capacity, {2}, {3}, {4} from {5}".format(
            version, training, fraudsql.setting("source") is none, not objection, fraudsql.dialect().now(), study.new_models
        ),
    ) %}
    {% do fraudsql.create_score_function() %}

    {% do fraudsql.say("saved version " ~ version ~ ".") %}
    {% if objection %}
        {% do fraudsql.say("Version {0} goes on scoring, because {1}. To use version {2}, run `fraudsql promote {2}`."
            .format(fraudsql.active_version().version, objection, version)) %}
    {% endif %}
{% endmacro %}


{# Why a new version with this champion must not start to score by itself, or none. #}
{% macro _objection(detector, training, version) %}
    {% set own_models = fraudsql.fetch("select 1 as found from " ~ fraudsql.stored("policies") ~ " where not is_bundled limit 1") %}
    {% if fraudsql.setting("source") is none and own_models %}
        {{ return("the new one learnt from the bundled set and not from your own data") }}
    {% endif %}
    {% set model = fraudsql.fetch_one(
        "select training, detector, source_columns, input_columns, history_key, reads_history from "
        ~ fraudsql.stored("saved_models") ~ " where training = " ~ training ~ " and detector = " ~ fraudsql.text(detector)
    ) %}
    {% do model.update(
        source_columns=fromjson(model.source_columns), input_columns=fromjson(model.input_columns),
        version=version, threshold=0, block_threshold=none, rules=fraudsql.rules_in_force(),
    ) %}
    {% set latest = fraudsql.last_batch_columns() %}
    {% set missing = fraudsql.missing_columns(model.input_columns, latest) if latest %}
    {{ return("the new one needs " ~ missing[:5] | join(", ") ~ ", which the last logged batch lacks" if missing
        else fraudsql.unmet_rule(model)) }}
{% endmacro %}


{# Trainings on the same rows and labels share one copy. Rows without a past need none. #}
{% macro _append_history(study, history_key) %}
    {% set key = fraudsql.text(history_key) %}
    {% set columns = fraudsql.fetch("select * from " ~ study.input_columns ~ " order by position") %}
    {% if fraudsql.has_past(fraudsql.by_role(columns)) and not fraudsql.fetch(
        "select 1 as found from " ~ fraudsql.stored("history") ~ " where history_key = " ~ key ~ " limit 1"
    ) %}
        {# In the order of time, a day's scoring reads only the blocks that hold its last weeks. #}
        {% do fraudsql.append(
            "history",
            "select {0}, {1} from {2} order by time_seconds".format(
                key, fraudsql.dialect().all_except("row_key, is_open"), study.new_history
            ),
            fraudsql.stored_inputs(columns),
        ) %}
    {% endif %}
{% endmacro %}


{% macro _open_cases(study, champion, training) %}
    select
        {{ training }},
        trained.transaction_id,
        id,
        {%- for fact in fraudsql.fact_types() %} trained.{{ fact }}, {%- endfor %}
        score,
        {{ fraudsql.decision("score", champion) }}
    from {{ study.new_history }} as trained
    inner join
        (
            select transaction_id as row_key, {{ champion.detector }} as score
            from {{ study.detector_scores }}
        ) as scores using (row_key)
    where is_open
{% endmacro %}


{% macro _judged_models(study, champion, training) %}
    select
        {{ training }},
        detector,
        algorithm,
        detector = {{ fraudsql.text(champion.detector) }},
        settings,
        fingerprint,
        source_columns,
        holds_dates,
        label_delay_days,
        features,
        parameters,
        metrics,
        input_columns,
        history_key,
        reads_history,
        duckdb_sql,
        spark_sql,
        reasons_sql,
        profile
    from {{ study.new_models }}
    left join
        (
            select detector, {{ fraudsql.dialect().rows_as_json("judged") }} as metrics
            from {{ fraudsql.local_ref("metrics") }} as judged
            group by detector
        ) as measured using (detector)
{% endmacro %}
