{# The compared_values() whose spread is watched. A time, an id or a party is expected to change. #}
{% macro watched_inputs(columns) %}
    {{ return(fraudsql.compared_values(columns) | selectattr("kind", "in", ["amount", "number", "category"]) | list) }}
{% endmacro %}


{# A SELECT of the `keys` with a row for each subject, which has a numeric `value` or a text `level`. #}
{% macro observed_values(relation, keys, subjects) %}
    {% set texts, numbers = [], [] %}
    {% for name in subjects %}
        {% do (texts if name == "currency" or name.startswith("text_") else numbers).append(name) %}
    {% endfor %}
    {% for names, value, level in [
        (numbers, "seen", fraudsql.dialect().as_text("null")),
        (texts, fraudsql.number(none), fraudsql.level("seen")),
    ] if names %}
        {{ "union all" if not loop.first }}
        select {{ (keys + ["subject"]) | join(", ") }}, {{ value }} as value, {{ level }} as level
        from
            {{ relation ~ " unpivot include nulls (seen for subject in (" ~ names | join(", ") ~ "))" }}
    {% endfor %}
{% endmacro %}


{# Saves what live_drift and a new threshold need of a study. A detector is watched on what it reads. #}
{% macro append_baselines(study, training) %}
    {% set columns = fraudsql.fetch("select * from " ~ study.input_columns ~ " order by position") %}
    {% set inputs, watched = fraudsql.watched_inputs(columns), [] %}
    {% for model in fraudsql.fetch("select detector, input_columns from " ~ study.new_models) %}
        {% set read = fromjson(model.input_columns) %}
        {% do watched.append({"detector": model.detector, "source": model.detector, "subject": "score", "name": model.detector}) %}
        {% for input in inputs if (input.column.parts or [input.column])[0].name in read %}
            {% do watched.append({"detector": model.detector, "source": input.key, "subject": input.key, "name": input.column.name}) %}
        {% endfor %}
    {% endfor %}
    {% set query %}
        select
            {{ training }}, detector, watched.subject, name, bin, low, high, level, sampled_rows, value_sum
        from
            (
                {{ fraudsql.rows_to_select(watched, {"detector": "text", "source": "text", "subject": "text", "name": "text"}) }}
            ) as watched
        inner join {{ study.new_baselines }} as bins on watched.source = bins.subject
    {% endset %}
    {% do fraudsql.append("baselines", query) %}
    {% do fraudsql.append("steps", "select " ~ training ~ ", * from " ~ study.new_steps) %}
    {# live_drift is compiled before the first row is logged. #}
    {% do fraudsql.add_inputs("decisions", fraudsql.stored_inputs(columns)) %}
{% endmacro %}


{# How the active version is watched. `wait_days` is how long its training waited for labels. #}
{% macro watch_settings() %}
    {% set active = fraudsql.active_version() %}
    {% set model = fraudsql.saved_model() if active.version else {} %}
    {% set given = fromjson(model.settings or "{}") %}
    {% set profile = fraudsql.saved_profile(model) if model else {} %}
    {{ return({
        "period_days": given.drift_days or 7,
        "drift_limit": given.drift_limit or fraudsql.settings().drift_limit.default,
        "wait_days": profile.wait_days or model.label_delay_days or 0,
        "is_dated": active.holds_dates or "time" not in fraudsql.by_role(model.source_columns or []),
    }) }}
{% endmacro %}
