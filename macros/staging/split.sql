{# How rows are split: 'anomaly', 'holdout', 'time', 'column', or 'none' without labels. #}
{% macro split_kind(roles) %}
    {% if "split_column" in roles %} {{ return("column") }}
    {% elif not fraudsql.has_labels(roles) or fraudsql.setting("stage") == "inspect" %}
        {{ return("none") }}
    {% endif %}
    {{ return(fraudsql.setting("split") or ("time" if roles.get("time", {}).holds_dates else "anomaly")) }}
{% endmacro %}


{% macro has_labels(roles) %}
    {{ return("label" in roles or fraudsql.setting("labels") is not none) }}
{% endmacro %}


{# The split of one of the labelled rows: 'train', 'validation', 'test' or null. #}
{% macro split(source, labelled_rows, roles) %}
    {% set kind = fraudsql.split_kind(roles) %}
    {% set draw = fraudsql.uniform("row_hash", "split") %}
    {% set split %}
        case
            {%- if fraudsql.has_labels(roles) %}
            when is_fraud is null then null
            {%- endif %}
            {%- if kind != "column" %}
            -- Reviewed rows were picked for being suspicious, so they can teach but not judge.
            when is_reviewed then 'train'
            {%- endif %}
            {%- if kind == "anomaly" %}
            when {{ draw }} >= 1 - (case when is_fraud = 1 then 0.5 else 0.1 end) then 'test'
            when is_fraud = 1 or {{ draw }} >= 0.8 then 'validation'
            {%- elif kind == "holdout" %}
            when {{ draw }} >= 0.7 then 'test'
            when {{ draw }} >= 0.7 * 0.8 then 'validation'
            {%- elif kind == "time" %} {{ fraudsql._time_cases(labelled_rows, roles) }}
            {%- elif kind == "column" %} {{ fraudsql._column_cases(source, roles.split_column, draw) }}
            {%- endif %}
            when true then 'train'
        end
    {%- endset %}

    {% if fraudsql.setting("stage") == "refit" and fraudsql.has_labels(roles) %}
        {{ return("case when " ~ split ~ " = 'validation' then 'validation'"
            ~ " when is_fraud is not null then 'train' end") }}
    {% endif %}
    {{ return(split) }}
{% endmacro %}


{# Test on the latest fifth of the rows; validate on the latest fifth of those before the gap. #}
{% macro _time_cases(labelled_rows, roles) %}
    {% do fraudsql.require_time(roles, "split") %}
    {% set labelled = "(select * from " ~ labelled_rows ~ " as labelled where is_fraud is not null and not is_reviewed)" %}
    {% set test_start = fraudsql.sampled_quantile(labelled, "time_seconds", 0.8) or 0 %}
    {% set gap_start = test_start - fraudsql.label_delay_seconds() %}
    {% set validation_start = fraudsql.sampled_quantile(
        "(select * from " ~ labelled ~ " as earlier where time_seconds < " ~ fraudsql.number(gap_start) ~ ")",
        "time_seconds",
        0.8,
    ) %}
    {% if validation_start is none %}
        {% do fraudsql.fail(
            "no labelled row is early enough to train on: the time split leaves "
            ~ fraudsql.setting("label_delay_days") ~ " days before the test rows. Lower "
            ~ fraudsql.setting_name("label_delay_days") ~ ", or set "
            ~ fraudsql.setting_name("split") ~ " to holdout."
        ) %}
    {% endif %}
    when time_seconds >= {{ fraudsql.number(test_start) }}
    then 'test'
    when time_seconds >= {{ fraudsql.number(gap_start) }} or time_seconds is null
    then null
    when time_seconds >= {{ fraudsql.number(validation_start) }}
    then 'validation'
{% endmacro %}


{% macro _column_cases(source, column, draw) %}
    {% set words = fraudsql.distinct_words(source, column) %}
    {% set splits = ("train", "validation", "test") %}
    {% do fraudsql.refuse_value(
        source,
        column,
        fraudsql.as_word(column) ~ " not in " ~ splits,
        "train, validation or test",
        "Mend it, or empty it to have the row scored only.",
    ) if words | reject("in", splits) | list %}
    when fraudsql_split is null or fraudsql_split <> 'train'
    then fraudsql_split
    {%- if "validation" not in words %} when {{ draw }} >= 0.8 then 'validation' {%- endif %}
{% endmacro %}


{# The label that history may use: not that of a test row which may lie in a fitted row's past. #}
{% macro label_for_history(roles, rows) %}
    {% set kind = fraudsql.split_kind(roles) %}
    {% if kind == "column" %}
        {{ return("case when coalesce(split, '') <> 'test' or time_seconds > (select max(time_seconds) from "
            ~ rows ~ " as fitted where fitted.split in ('train', 'validation')) then is_fraud end") }}
    {% endif %}
    {{ return("case when split <> 'test' then is_fraud end" if kind in ["anomaly", "holdout"] else "is_fraud") }}
{% endmacro %}
