{#
    A SELECT of the stored rows, in the columns of the table that a model was trained on. A logged
    row has no label here: the study applies the feedback, as it does to any source. A column that
    training left out is empty, because only the logged rows have it.
#}
{% macro retraining_rows(model) %}
    {% set stored = "(" ~ fraudsql.stored_transactions(model) ~ ") as stored" %}
    {% set restored, roles = fraudsql.restored_inputs(model, stored), fraudsql.by_role(model.source_columns) %}
    {% set trained, values = fromjson(model.settings), {} %}
    {% set expressions = (fraudsql.setting("features") or trained.features or {}).values() | reject("mapping") | list %}
    {% if not fraudsql.has_past(roles) %}
        {% do fraudsql.say("only the logged rows are read: the store keeps a training's own rows only if they have"
            ~ " a time and a card or merchant.") %}
    {% endif %}

    {% for column in model.source_columns if column.type != "other" and column.role != "split_column" %}
        {% set is_kept = column.name in restored and (column.use or column.role not in [none, "ignored"]) %}
        {% if not is_kept and fraudsql.named_in(fraudsql.readable_columns([column]), expressions) %}
            {% do fraudsql.fail("a feature of your own reads " ~ column.name ~ ", which the store doesn't keep. Train on the files.") %}
        {% endif %}
        {% do values.update({column.name: fraudsql._spelt_label(column, trained.fraud_value) if column.role == "label"
            else fraudsql._arrival(column, roles.time) if column.role == "label_time"
            else restored[column.name] if is_kept
            else "cast(null as " ~ fraudsql.column_type(column) ~ ")"}) %}
    {% endfor %}
    {# Labels that came in a table of their own are now in this one, unless that table is given again. #}
    {% if trained.labels and "label" not in roles and not fraudsql.setting("labels") %}
        {% do values.update({trained.label or "is_fraud": fraudsql._spelt_label({}, trained.fraud_value)}) %}
        {% if trained.label_time | lower != "none" and "label_time" not in roles %}
            {% do values.update({trained.label_time: fraudsql._arrival({}, roles.time)}) %}
        {% endif %}
    {% endif %}
    {{ return("select " ~ fraudsql.select_list(values) ~ " from " ~ stored) }}
{% endmacro %}


{# The label in the training table's own words, so that the same settings read it and feedback keeps its meaning. #}
{% macro _spelt_label(column, fraud_value) %}
    {% if fraud_value is none %} {{ return("is_fraud") }} {% endif %}
    {% set others = fromjson(column.get("label_values") or "[]") | reject("eq", fraud_value | string | trim | lower) | list %}
    {{ return("case is_fraud when 1 then {0} when 0 then {1} end".format(
        fraudsql.text(fraud_value), fraudsql.text((others + ["authentic"])[0])
    )) }}
{% endmacro %}


{% macro _arrival(column, time) %}
    {{ return(fraudsql.spelt_time(
        {"type": column.get("type"), "holds_dates": time.holds_dates, "time_unit": column.get("time_unit")
            or (time.time_unit if column.get("type") in ["integer", "number"] or not time.holds_dates)},
        "label_seconds",
    )) }}
{% endmacro %}


{#
    The settings that a model was trained with, as far as they say how to read its table and what
    to fit. The date order and the decimal mark are those that its file was read by.
#}
{% macro retraining_settings(model) %}
    {% set trained, settings = fromjson(model.settings), {} %}
    {% set dropped = ["labels", "labels_as_of", "split_column"]
        + (["options", "gaussian_features"] if fraudsql.setting("detectors") else []) %}
    {% for name, about in fraudsql.settings().items()
        if about.group in ["columns", "labels", "training"] and name not in dropped
        and trained.get(name) not in [none, [], about.get("default")]
    %}
        {% do settings.update({name: trained[name]}) %}
    {% endfor %}
    {% for name, key in [("date_order", "date_order"), ("decimal", "decimal_mark")] if model.source_columns[0].get(key) %}
        {% do settings.update({name: model.source_columns[0][key]}) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}
