{#
    Format 1 kept everything in tables beside the study. They are copied to the store, and only
    then replaced by views. Each copy is one statement, which is skipped if it has been made.
#}
{% macro copy_format_1(built) %}
    {% set facts = fraudsql.fact_types() | join(", ") %}
    {% for table, old, columns in [
        ("decisions", "decision_log", fraudsql.store_tables().decisions | join(", ") | replace("rule", "null")),
        ("model_promotions", "model_promotions", "promotion, version, promoted_at"),
        ("history", "history_of_training", "'format 1', transaction_id, id, " ~ facts ~ ", is_fraud, false, null"),
    ] if built.get(old) == "table" %}
        {% do fraudsql._copy_once(table, "select " ~ columns ~ " from " ~ fraudsql._old_rows(old) ~ " as old_rows") %}
    {% endfor %}
    {% if built.get("feedback") == "table" %}
        {% do fraudsql._copy_once("feedback", fraudsql._old_feedback()) %}
    {% endif %}

    {% set models = fraudsql._old_models() if built.get("saved_models") == "table" else [] %}
    {% if models %}
        {% set about = "(" ~ fraudsql.rows_to_select(models, {
            "version": "int", "detector": "text", "source_columns": "text", "holds_dates": "boolean",
            "label_delay_days": "double", "policy": "text", "capacity": "int", "is_bundled": "boolean",
        }) ~ ") as about" %}
        {% set joined = fraudsql._old("saved_models") ~ " inner join " ~ about ~ " using (version, detector)" %}
        {% do fraudsql._copy_once("saved_models", fraudsql._old_saved_models(joined)) %}
        {% do fraudsql._copy_old_cases(built, models) %}
        {% do fraudsql._copy_once(
            "policies",
            "select version, detector, concat('format 1, version ', version), threshold, block_threshold,"
            ~ " metrics is not null, policy, capacity, is_bundled, true, saved_at from " ~ joined,
        ) %}
    {% endif %}
{% endmacro %}


{% macro replace_format_1(built) %}
    {% do fraudsql.create_live_views() %}
    {% do fraudsql.create_score_function() %}
    {% if "leaderboard" in built %}
        {% do fraudsql.store_table(fraudsql._old("finished_build"), "select fingerprint from " ~ fraudsql._old("dataset")) %}
    {% endif %}
    {% for name in ["decision_log", "history_of_training"] %}
        {% do fraudsql.run("drop table if exists " ~ fraudsql._old(name)) %}
    {% endfor %}
{% endmacro %}


{# In a database of format 1, a table with one of these names is the user's own. #}
{% macro models_since_format_1() %}
    {{ return([
        "active_rules", "alpha_grid", "backtest_checked_cards", "encoded_rows", "finished_build", "gaussian_choice", "gaussian_features",
        "gaussian_moments", "gaussian_scores", "new_history", "new_models", "new_version", "parted_rows",
        "feature_gains", "trial_rows", "split_plan", "stg_source", "store_format", "verdicts", "version_history",
        "live_drift", "live_metrics", "live_outcomes", "live_rules", "live_stability", "new_baselines", "new_steps",
    ]) }}
{% endmacro %}


{% macro _old(name) %}
    {{ return(fraudsql.live("store_format").rpartition(".")[0] ~ "." ~ name) }}
{% endmacro %}


{# Format 1 knew no currency among the facts, though an input may have had that name. #}
{% macro _old_rows(name) %}
    {% set sql = fraudsql.dialect() %}
    {% set has_one = "currency" in fraudsql.typed_columns(fraudsql._old(name)) | map(attribute="name") | map("lower") %}
    {{ return("(select {0}, {1} as currency from {2})".format(
        sql.all_except("currency") if has_one else "*", sql.as_text("null"), fraudsql._old(name)
    )) }}
{% endmacro %}


{% macro _copy_once(table, query) %}
    {% if not fraudsql.fetch("select 1 as found from " ~ fraudsql.stored(table) ~ " limit 1") %}
        {% do fraudsql.append(table, query) %}
    {% endif %}
{% endmacro %}


{# A verdict that came in one build with its transaction has no facts. It gets those now stored. #}
{% macro _old_feedback() %}
    {% set facts = fraudsql.fact_types() %}
    select
        transaction_id,
        is_fraud,
        id,
        {%- for fact in facts %} coalesce(feedback.{{ fact }}, known.{{ fact }}), {%- endfor %}
        revision,
        recorded_at,
        null,
        null,
        null
    from {{ fraudsql._old_rows("feedback") }} as feedback
    left join
        (
            select id {%- for fact in facts %}, max({{ fact }}) as {{ fact }} {%- endfor %}
            from
                (
                    select id, {{ facts | join(", ") }}
                    from {{ fraudsql.stored("decisions") }}
                    union all
                    select id, {{ facts | join(", ") }}
                    from {{ fraudsql.stored("history") }}
                ) as stored
            group by id
        ) as known using (id)
{% endmacro %}


{# Format 1's SQL ended in a CTE that applied the threshold, which is now a row of `policies`. #}
{% macro _old_saved_models(joined) %}
    select
        concat('format 1, version ', version),
        detector,
        algorithm,
        is_champion,
        settings,
        fingerprint,
        source_columns,
        holds_dates,
        label_delay_days,
        null,
        parameters,
        metrics,
        input_columns,
        'format 1',
        reads_history,
        {%- for sql in ["duckdb_sql", "spark_sql"] %}
            concat(
                left(
                    {{ sql }},
                    length({{ sql }}) - instr(
                        reverse({{ sql }}), reverse(concat(',', chr(10), chr(10), 'decided as ('))
                    )
                    - 14
                ),
                ' select * from scored'
            ),
        {%- endfor %}
        concat('with', substr(reasons_sql, 2)),
        null
    from {{ joined }}
{% endmacro %}


{# What format 2 keeps as columns, from format 1's JSON. #}
{% macro _old_models() %}
    {% set models = fraudsql.fetch(
        "select version, detector, settings, id_column, input_columns, logging from " ~ fraudsql._old("saved_models")
    ) %}
    {% for model in models %}
        {% set settings, columns = fromjson(model.settings), fraudsql._old_columns(model) %}
        {% set policy = {} %}
        {# Format 1 stored defaults like given values, so a default counts as not given. #}
        {% for name, about in fraudsql.settings().items()
            if about.group == "policy" and settings.get(name) not in [none, about.get("default")]
        %}
            {% do policy.update({name: settings[name]}) %}
        {% endfor %}
        {% do model.update(
            source_columns=tojson(columns),
            holds_dates=columns | selectattr("holds_dates") | list != [],
            label_delay_days=settings.label_delay_days,
            policy=tojson(policy),
            capacity=policy.get("capacity", fraudsql.settings().capacity.default),
            is_bundled=not settings.source,
        ) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}


{# Format 1 has the columns' roles only in the SQL that logs a model's decisions. #}
{% macro _old_columns(model) %}
    {% set logging = fromjson(model.logging) %}
    {% set staged = modules.re.search(
        "(?s)as given_id,(?P<id>.*?) as id,\\s+fraudsql_row.*? as decision,(?P<time>.*?) as time_seconds,"
        ~ "(?P<amount>.*?) as amount,(?P<card>.*?) as card,(?P<merchant>.*?) as merchant,",
        logging.rows,
    ).groupdict() %}
    {% set columns = [{
        "name": model.id_column, "role": "id", "type": "integer" if "bigint" in staged.id else "text"
    }] if model.id_column else [] %}

    {% set kinds = logging.columns %}
    {% do kinds.update(fromjson(model.input_columns)) %}
    {% for name, kind in kinds.items() %}
        {% set column = {
            "name": name,
            "type": "integer" if kind == "any" else kind,
            "role": none,
            "use": "category" if kind == "text" else "number",
            "holds_dates": kind == "timestamp",
        } %}
        {% for role in ["time", "amount", "card", "merchant"] if fraudsql.quote(name) in staged[role] %}
            {% do column.update(role=role, use=none) %}
        {% endfor %}
        {% do columns.append(column) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Format 1's queue read the last study, whichever version scored. Its cases go to the last and the active one. #}
{% macro _copy_old_cases(built, models) %}
    {% if ["transactions", "detector_scores", "leaderboard", "active_version"] | reject("in", built) | list %}
        {{ return(none) }}
    {% endif %}
    {% set champion = fraudsql.fetch_one(
        "select * from " ~ fraudsql._old("thresholds") ~ " where detector in (select detector from "
        ~ fraudsql._old("leaderboard") ~ " where is_champion)"
    ) %}
    {% set scores = fraudsql._old("detector_scores") %}
    {% if champion.detector not in fraudsql.typed_columns(scores) | map(attribute="name") %}
        {{ return(none) }}
    {% endif %}

    {% set last = models | max(attribute="version") %}
    {% set key = fraudsql.dialect().as_text("transaction_id") %}
    {% set query %}
        select
            concat('format 1, version ', version),
            {{ key }},
            {{ key if last.id_column else "null" }},
            {{ fraudsql.fact_types() | join(", ") }},
            fraudsql_score,
            {{ fraudsql.decision("fraudsql_score", champion) }}
        from (
            select transaction_id, {{ fraudsql.fact_types() | join(", ") }}
            from {{ fraudsql._old_rows("transactions") }} as old_rows
            where is_fraud is null or coalesce(split, 'test') = 'test'
        ) as open_rows
        inner join (select {{ key }} as scored_id, {{ champion.detector }} as fraudsql_score from {{ scores }}) as scores
            on {{ key }} = scored_id
        cross join (
            select version from {{ fraudsql._old("active_version") }} union select {{ last.version }}
        ) as versions
    {% endset %}
    {% do fraudsql._copy_once("cases", query) %}
{% endmacro %}
