{# One saved detector with its policy and the rules, but not its long texts: by default the champion that scores. #}
{% macro saved_model(detector=none, version=none) %}
    {% set models = fraudsql.saved_version(version) %}
    {% for model in models if (model.detector == detector | lower if detector else model.is_champion) %}
        {% do model.update(source_columns=fromjson(model.source_columns), input_columns=fromjson(model.input_columns)) %}
        {% do model.update(rules=fraudsql.rules_in_force()) %}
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


{# What a saved model remembers of its training. One of format 1 remembers nothing. #}
{% macro saved_profile(model) %}
    {{ return(fromjson(fraudsql.saved_text(model, "profile") or "{}")) }}
{% endmacro %}


{# The features that a saved model reads. One of format 1 lists none. #}
{% macro saved_features(model) %}
    {{ return(fromjson(fraudsql.saved_text(model, "features") or "[]")) }}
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
    {% do fraudsql.require_rules_can_run(fraudsql.saved_model(none, version)) if version != "latest" %}
    {% do fraudsql.add_promotion(0 if version == "latest" else fraudsql.saved_model(none, version).version) %}
    {% do fraudsql.put_into_use() %}
    {% do fraudsql.say("version " ~ fraudsql.saved_model().version ~ " scores"
        ~ (", until the next training." if version == "latest" else " until another is promoted.")) %}
    {% do fraudsql.say(fraudsql.thresholds_in_words(fraudsql.saved_model())) %}
{% endmacro %}


{% macro add_promotion(version) %}
    {% do fraudsql.append("model_promotions", "select {0}, {1}, {2}".format(
        fraudsql.next_number("model_promotions", "promotion"), version, fraudsql.dialect().now()
    )) %}
{% endmacro %}


{# Renews what is compiled for the active version: the shell's function, and the queue's type of day. #}
{% macro put_into_use() %}
    {% do fraudsql.require_rules_can_run(fraudsql.saved_model()) %}
    {% do fraudsql.create_score_function() %} {% do fraudsql.create_live_views() %}
{% endmacro %}
