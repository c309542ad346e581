{#
    How rows are to be split: 'anomaly', 'holdout', 'time', 'column', or 'none' without labels.
    The model split_plan has the last word, since a table may be too short for 'time'.
#}
{% macro split_kind(roles) %}
    {% if "split_column" in roles %} {{ return("column") }}
    {% elif not fraudsql.has_labels(roles) or fraudsql.setting("stage") == "inspect" %}
        {{ return("none") }}
    {% endif %}
    {% do fraudsql.require_time(roles, "split") if fraudsql.setting("split") == "time" %}
    {{ return(fraudsql.setting("split") or ("time" if roles.get("time", {}).holds_dates else "anomaly")) }}
{% endmacro %}


{% macro check_split_column(source, column) %}
    {% set splits = ("train", "validation", "test") %}
    {% do fraudsql.refuse_value(
        source,
        column,
        fraudsql.as_word(column) ~ " not in " ~ splits,
        "train, validation or test",
        "Mend it, or empty it to have the row scored only.",
    ) if fraudsql.distinct_words(source, column) | reject("in", splits) | list %}
{% endmacro %}
