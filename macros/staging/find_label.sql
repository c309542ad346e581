{# The label column, as a list of one or none. Stops to ask about a column that only may be the label. #}
{% macro find_label(columns) %}
    {% set found = fraudsql.best_named(columns, "label") %}
    {% if found or fraudsql.setting("labels") is not none %} {{ return(found) }} {% endif %}

    {% set spelled, likely = [], [] %}
    {% for column in columns if fraudsql.looks_like_label(column) %}
        {% do (spelled if fraudsql._spells_verdicts(column) else likely).append(column) %}
    {% endfor %}
    {% if likely and not spelled %}
        {% do fraudsql.fail(
            "does the column " ~ likely | map(attribute="name") | join(" or ")
                ~ " say which rows are frauds? Name it with "
            ~ fraudsql.setting_name("label") ~ ", or set that to none to train without labels."
        ) %}
    {% endif %}
    {{ return(fraudsql.only_one(spelled, "label")) }}
{% endmacro %}


{# Whether a column's values are all among those that need no `fraud_value`. #}
{% macro holds_labels(column) %}
    {% set known = (fraudsql.label_words() + fraudsql.verdict_words()) | sum(start=[]) %}
    {{ return(column.filled and (
        column.type == "boolean"
        or column.levels and not column.levels | reject("in", known) | list
        or column.type in ["integer", "number"] and not column.fractions and column.minimum >= 0
            and column.maximum <= 1
    )) }}
{% endmacro %}


{% macro _spells_verdicts(column) %}
    {{ return(fraudsql.holds_labels(column) and "fraud" in column.get("levels", []) | join(" ")) }}
{% endmacro %}


{# Whether a column may be a second label, or one that is switched off. By default it is then no feature. #}
{% macro looks_like_label(column) %}
    {% if column.get("levels", []) | select("in", fraudsql.verdict_words()[0]) | list %}
        {{ return(true) }}
    {% endif %}
    {% set has_two_values = fraudsql.holds_labels(column) or column.distinct == 2 and column.type != "timestamp" %}
    {{ return(has_two_values and not fraudsql.is_named_measure(column) and (
        fraudsql.has_word(column, "(?:is|has)?(?:fraud\\w*|charge ?back|charged back|cbk|disputed"
            ~ "|scam|laundering|anomaly|legit\\w*|genuine)|^y$|^is bad$|ground truth|^(?:class|label|target|outcome)$|label$")
    )) }}
{% endmacro %}
