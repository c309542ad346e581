{# Stops at a setting that could have no effect on a table with these columns. #}
{% macro refuse_unused_settings(columns) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% for column in columns if (column.is_kept or column.is_code) and not column.use or column.is_code
        and column.use != "category" %}
        {% do fraudsql.fail(
            fraudsql.setting_name("keep" if column.is_kept else "categories") ~ " names the column " ~ column.name
            ~ ", which can't be used so: it is "
                ~ (column.left_out or "the " ~ column.role if not column.use else "a date") ~ "."
        ) %}
    {% endfor %}

    {% if fraudsql.has_labels(roles) and fraudsql.given_settings().get("flag_share") | lower != "none" %}
        {% do fraudsql.fail(fraudsql.setting_name("flag_share")
            ~ " is for a table without labels. To limit the alerts, set "
            ~ fraudsql.setting_name("alerts_per_day") ~ ".") %}
    {% endif %}

    {% set present = roles | list + ["label"] * fraudsql.has_labels(roles) + ["card"] * ("merchant" in roles) %}
    {% for name, needs in {
        "time_unit": ["time"],
        "currency": ["amount"],
        "fraud_value": ["label"],
        "only_frauds_labelled": ["label"],
        "fraud_rate": ["label"],
        "split": ["label"],
        "labels_as_of": ["label", "time"],
        "label_delay_days": ["time"],
        "drift_days": ["time"],
        "entities": ["time", "card"],
        "history": ["time", "card"],
    }.items() if fraudsql.given_settings().get(name) and fraudsql.setting(name) | lower not in ["none", "['none']"] %}
        {% for role in needs if role not in present %}
            {% do fraudsql.fail(
                fraudsql.setting_name(name) ~ " needs " ~ ("an " if role == "amount" else "a ") ~ role
                    ~ " column. Name it with "
                ~ fraudsql.setting_name(role) ~ "."
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
