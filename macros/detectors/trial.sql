{#
    The SELECT of feature_gains: a short run of boosting on every candidate says what each gains.
    None with under 50 frauds or 5,000 authentic rows, where that would be chance.
#}
{% macro try_features() %}
    {% set columns, trial_rows = fraudsql.input_columns("stg_columns"), fraudsql.local_ref("trial_rows") %}
    {% set is_fitted = "coalesce(split in ('train', 'validation'), false)" %}
    {% set counts = fraudsql.fetch_one(
        "select count(case when is_fraud = 1 then 1 end) as frauds, count(case when is_fraud = 0 then 1 end) as authentic"
        ~ " from " ~ trial_rows ~ " where " ~ is_fitted
    ) %}
    {% if counts.frauds < 50 or counts.authentic < 5000 %} {{ return(none) }} {% endif %}

    {% set made = fraudsql.made_features(columns) %}
    {% set query %}
        select
            *,
            1 + cast(floor({{ fraudsql.part_draw(trial_rows) }} * {{ fraudsql.setting("folds") }}) as int) as fraudsql_part,
            false as fraudsql_is_later
        from ({{ fraudsql.select_with_features(trial_rows, fraudsql.feature_plan(made, made.features), columns, is_fitted) }}) as made
    {% endset %}
    {% set rows = fraudsql.work_table("trial_made", query) %}
    {% set encodings = fraudsql.work_table("trial_encodings", fraudsql.model_on("category_encodings", {"parted_rows": rows})) %}
    {% set features = fraudsql.candidate_features(columns, made.features, encodings) %}
    {% for feature in features %} {% do feature.update(position=loop.index) %} {% endfor %}

    {% set carried = ["staged.row_hash", "staged.is_fraud", "staged.split", "-1 as fold"] %}
    {% set training = {
        "rows": fraudsql.work_table("trial_encoded", fraudsql.select_features(rows, carried, features, encodings, "staged.fraudsql_part")),
        "features": features,
        "folds": [0],
        "has_labels": true,
        "frauds": {0: counts.frauds},
        "authentic": {0: counts.authentic},
    } %}
    {% set gains = {} %}
    {% for row in fraudsql.fetch(fraudsql._trial_gains(training)) %}
        {% do gains.update({(features | selectattr("feature", "eq", row.feature) | first).name: row.gain}) %}
    {% endfor %}
    {% set suspects = [] %}
    {% for column in columns if (column.describes_card or column.coordinate) and not (column.until or column.is_kept)
        and column.staged_name in features | map(attribute="name") %}
        {% do suspects.append(column.staged_name) %}
    {% endfor %}
    {{ return(fraudsql.select_gains(made, gains, suspects)) }}
{% endmacro %}


{% macro _trial_gains(training) %}
    {% set about = fraudsql.about_boosting() %}
    {% set options = dict(about.options, rounds=18, learning_rate=0.35) %}
    {% for name, value in fraudsql.setting("options").get("trial", {}).items() %}
        {% do options.update({name: value}) if name in options else fraudsql.fail("the trial has no option " ~ name ~ ". Its options are those of boosting.") %}
    {% endfor %}
    {% set detector = dict(about, name="the trial", options=options) %}
    select feature, sum({{ fraudsql.summable("gain") }}) as gain
    from ({{ fraudsql.fit_boosting(detector, training) }}) as nodes
    where gain is not null
    group by feature
{% endmacro %}
