{# One saved detector with its policy, but not its long texts: by default the champion that scores. #}
{% macro saved_model(detector=none, version=none) %}
    {% set models = fraudsql.saved_version(version) %}
    {% for model in models if (model.detector == detector | lower if detector else model.is_champion) %}
        {% do model.update(source_columns=fromjson(model.source_columns), input_columns=fromjson(model.input_columns)) %}
        {{ return(model) }}
    {% endfor %}
    {% if not models %}
        {% do fraudsql.fail("there is no saved " ~ ("model" if version is none else "version " ~ version)
            ~ ". `fraudsql models` lists what there is.") %}
    {% endif %}
    {% do fraudsql.fail(
        "version " ~ models[0].version ~ " has no detector " ~ detector ~ ". It has "
        ~ models | map(attribute="detector") | join(", ")
        ~ ". `fraudsql models` lists the other versions, which --version chooses."
    ) %}
{% endmacro %}


{# A version's detectors, or none at all if there is no such version. #}
{% macro saved_version(version=none) %}
    {% set query %}
        select
            policies.*, is_champion, source_columns, input_columns, history_key, reads_history, settings,
            label_delay_days
        from {{ fraudsql.stored("policies") }} as policies
        inner join {{ fraudsql.stored("saved_models") }} as models
            on policies.training = models.training and policies.detector = models.detector
        where version = {{ (fraudsql.active_version().version if version is none else version) | int }}
        order by policies.detector
    {% endset %}
    {{ return(fraudsql.fetch(query)) }}
{% endmacro %}


{# One of a saved model's long texts. #}
{% macro saved_text(model, column) %}
    {{ return(fraudsql.fetch_one("select {0} as text from {1} where training = {2} and detector = {3}".format(
        column, fraudsql.stored("saved_models"), fraudsql.text(model.training), fraudsql.text(model.detector)
    )).text) }}
{% endmacro %}


{% macro active_version() %}
    {{ return(fraudsql.fetch_one("select * from " ~ fraudsql.live("active_version"))) }}
{% endmacro %}


{% macro next_number(table, column) %}
    {{ return(fraudsql.fetch_one(
        "select coalesce(max({0}), 0) + 1 as number from {1}".format(column, fraudsql.stored(table))
    ).number) }}
{% endmacro %}


{# Pins a version, which then scores until another is promoted. `latest` lifts the pin. #}
{% macro pin_version(version) %}
    {% do fraudsql._add_promotion(0 if version == "latest" else fraudsql.saved_model(none, version).version) %}
    {% do fraudsql.put_into_use() %}
    {% do fraudsql.say("version " ~ fraudsql.saved_model().version ~ " scores"
        ~ (", until the next training." if version == "latest" else " until another is promoted.")) %}
{% endmacro %}


{% macro _add_promotion(version) %}
    {% do fraudsql.append("model_promotions", "select {0}, {1}, {2}".format(
        fraudsql.next_number("model_promotions", "promotion"), version, fraudsql.dialect().now()
    )) %}
{% endmacro %}


{#
    Adds a version that shares another's models, with a new threshold for one detector, and makes it
    the one that scores. That detector's metrics were measured at the old threshold, so it has none.
#}
{% macro change_threshold(threshold, detector=none, version=none) %}
    {% if not -1e300 < threshold | float(1e301) < 1e300 %}
        {% do fraudsql.fail("a threshold must be a finite number, not " ~ threshold ~ ".") %}
    {% endif %}
    {% set model = fraudsql.saved_model(detector, version) %}
    {% do fraudsql._refuse_impossible_threshold(model, threshold | float) %}
    {% set new_version = fraudsql.next_number("policies", "version") %}
    {% set is_changed = "detector = " ~ fraudsql.text(model.detector) %}
    {% set query %}
        select
            {{ new_version }},
            detector,
            training,
            case when {{ is_changed }} then {{ fraudsql.number(threshold) }} else threshold end,
            block_threshold,
            is_measured and not {{ is_changed }},
            policy,
            capacity,
            is_bundled,
            true,
            {{ fraudsql.dialect().now() }}
        from {{ fraudsql.stored("policies") }}
        where version = {{ model.version }}
    {% endset %}
    {% do fraudsql.append("policies", query) %}
    {% do fraudsql._add_promotion(new_version) if fraudsql.active_version().is_pinned %}
    {% do fraudsql.put_into_use() %}
    {% do fraudsql.say("version " ~ new_version ~ " now scores: it is version " ~ model.version
        ~ " with the threshold of " ~ model.detector ~ " at " ~ threshold ~ ".") %}
{% endmacro %}


{# A detector whose parameters have a fitted rate gives probabilities. Another may name its range. #}
{% macro _refuse_impossible_threshold(model, threshold) %}
    {% set is_probability = modules.re.search('"fitted_rate": ?\\d', fraudsql.saved_text(model, "parameters") or "") %}
    {% set low, high = [0, 1] if is_probability
        else fromjson(fraudsql.saved_text(model, "profile") or "{}").get("score_range") or [none, none] %}
    {% set is_too_high = high is not none and threshold >= high %}
    {% if is_too_high or low is not none and threshold < low %}
        {% do fraudsql.fail("the scores of {0} are {1}{2}, so a threshold of {3:g} would flag {4} row. It is now {5:.6g}.".format(
            model.detector,
            "probabilities, " if is_probability else "",
            "at least " ~ low if high is none else "at most " ~ high if low is none else "from " ~ low ~ " to " ~ high,
            threshold,
            "no" if is_too_high else "every",
            model.threshold,
        )) %}
    {% endif %}
{% endmacro %}


{# Renews what is compiled for the active version: the shell's function, and the queue's type of day. #}
{% macro put_into_use() %}
    {% do fraudsql.create_score_function() %} {% do fraudsql.create_live_views() %}
{% endmacro %}
