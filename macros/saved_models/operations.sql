{# Pins a version, which then scores until another is promoted. `latest` lifts the pin. #}
{% macro promote(version) %}
    {% set saved_models = ref("fraudsql", "saved_models") %}
    {% set latest = fraudsql.fetch_one("select max(version) as version from " ~ saved_models).version %}
    {% set model = fraudsql.saved_model(saved_models, version=latest if version == "latest" else version) %}
    {% do fraudsql.run_together(
        [fraudsql._promote(
            fraudsql._beside(saved_models, "model_promotions"), 0 if version == "latest" else model.version
        )]
        + fraudsql.publish_champion(
            saved_models, "(select * from " ~ saved_models ~ " where version = " ~ model.version ~ ")"
        )
    ) %}
    {% do fraudsql.say("version " ~ model.version ~ " scores"
        ~ (", until the next training." if version == "latest" else " until another is promoted.")) %}
{% endmacro %}


{#
    Saves a copy of a version in which one detector has another threshold, and makes it the one that
    scores. That detector's metrics were measured at the old threshold, so the copy has none.
#}
{% macro set_threshold(threshold, detector=none, version=none) %}
    {% set saved_models = ref("fraudsql", "saved_models") %}
    {% if not -1e300 < threshold | float(1e301) < 1e300 %}
        {% do fraudsql.fail("a threshold must be a finite number, not " ~ threshold ~ ".") %}
    {% endif %}
    {% set model = fraudsql.saved_model(saved_models, detector, version) %}
    {% set changes = {"threshold": fraudsql.number(threshold), "metrics": "null"} %}
    {% for engine in fraudsql.engines() %}
        {% do changes.update({engine ~ "_sql": "replace({0}_sql, {1}, {2})".format(
            engine,
            fraudsql.text(fraudsql.flagging_select(model.threshold, model.block_threshold)),
            fraudsql.text(fraudsql.flagging_select(threshold, model.block_threshold)),
        )}) %}
    {% endfor %}

    {% set values = {} %}
    {% for column in fraudsql.typed_columns(saved_models)
        if column.name not in ["format_version", "version", "saved_at"]
    %}
        {% do values.update({column.name: column.name if column.name not in changes
            else "case when detector = '{0}' then {1} else {2} end".format(
                model.detector, changes[column.name], column.name
            )}) %}
    {% endfor %}
    {% set new_version = fraudsql.add_version(
        saved_models,
        "select " ~ fraudsql.select_list(values) ~ " from " ~ saved_models
        ~ " where version = " ~ model.version,
        is_promoted=true,
    ) %}
    {% do fraudsql.say("version " ~ new_version ~ " now scores: it is version " ~ model.version
        ~ " with the threshold of " ~ model.detector ~ " at " ~ threshold ~ ".") %}
{% endmacro %}
