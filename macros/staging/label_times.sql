{# Whether labels say when they arrived, in the source or in the table of labels. #}
{% macro has_label_times(roles) %}
    {{ return("label_time" in roles or fraudsql.setting("label_time") | lower != "none") }}
{% endmacro %}


{# When a row's label arrived, which is never before its transaction; null where nothing says. #}
{% macro label_seconds(roles) %}
    {% if not (fraudsql.has_label_times(roles) and "time" in roles) %}
        {{ return(fraudsql.number(none)) }}
    {% endif %}
    {{ return("case when {0} < {1} then {1} else {0} end".format(
        fraudsql.arrival(roles.label_time, roles) if "label_time" in roles else "fraudsql_label_seconds",
        fraudsql.seconds(roles.time),
    )) }}
{% endmacro %}


{# A column of label times in seconds. It is read as the time column is. #}
{% macro arrival(column, roles) %}
    {{ return(fraudsql.seconds(dict(roles.time, name=column.name, type=column.type))) }}
{% endmacro %}


{# Gives the role label_time to the column that the setting names, or else to the one that fits. #}
{% macro assign_label_time(source, columns) %}
    {% set roles, named = fraudsql.by_role(columns), fraudsql.setting("label_time") %}
    {% if named is none %}
        {% set found = fraudsql._label_time_candidates(source, columns, roles) %}
        {% if found | length > 1 %}
            {% do fraudsql.fail(
                "which column says when a label became known: " ~ found | map(attribute="name") | join(" or ")
                ~ "? Name it with " ~ fraudsql.setting_name("label_time") ~ ", or set that to none."
            ) %}
        {% endif %}
        {% do found[0].update(role="label_time", use=none, left_out=none) if found %}
    {% elif named | lower != "none" %}
        {% do fraudsql.require_time(roles, "label_time") %}
        {% if not fraudsql.has_labels(roles) %}
            {% do fraudsql.fail(fraudsql.setting_name("label_time") ~ " needs labels. Name them with "
                ~ fraudsql.setting_name("label") ~ ".") %}
        {% elif not fraudsql.setting("labels")
            or named | trim | lower in columns | map(attribute="name") | map("trim") | map("lower")
        %}
            {% set column = fraudsql.find_column(columns, named, "label_time") %}
            {% if column.role not in [none, "ignored"] %}
                {% do fraudsql.fail("the column " ~ column.name ~ " can't be both " ~ column.role ~ " and label_time.") %}
            {% endif %}
            {% do column.update(role="label_time", use=none, left_out=none) %}
            {% do fraudsql.check_label_times(source, column, roles, fraudsql.seconds(roles.time)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# When a row of the table of labels arrived, if the setting label_time names a column there. #}
{% macro separate_label_time(relation, columns, roles) %}
    {% if "label_time" in roles or not fraudsql.has_label_times(roles) %}
        {{ return(fraudsql.number(none)) }}
    {% endif %}
    {% set column = fraudsql.find_column(columns, fraudsql.setting("label_time"), "label_time") %}
    {% do fraudsql.check_label_times(relation, column, roles) %}
    {{ return(fraudsql.arrival(column, roles)) }}
{% endmacro %}


{# A label may be dated by its day alone, and so up to a day before its transaction. #}
{% macro check_label_times(relation, column, roles, time=none) %}
    {% set advice = "Mend or empty the value, or name another column with " ~ fraudsql.setting_name("label_time") ~ "." %}
    {% set is_dated = roles.time.holds_dates or roles.time.type == "timestamp" %}
    {% set text = fraudsql.dialect().as_text(fraudsql.quote(column.name)) %}
    {% if column.type != "timestamp" %}
        {% set is_number = column.type in ["integer", "number"] and roles.time.type in ["integer", "number"] %}
        {% do fraudsql.refuse_value(
            relation, column, "try_cast(" ~ text ~ " as " ~ ("timestamp" if is_dated else "double") ~ ") is null",
            "a time like those in " ~ roles.time.name, advice,
        ) if not is_number %}
    {% elif not is_dated %}
        {% do fraudsql.refuse_value(relation, column, "true", "a time like those in " ~ roles.time.name, advice) %}
    {% endif %}
    {% do fraudsql.refuse_value(
        relation, column, fraudsql.arrival(column, roles) ~ " <= " ~ time ~ " - 86400", "after its transaction", advice
    ) if time %}
{% endmacro %}


{# Dates that are named after a label or a rare report, that vary, and that follow the transaction. #}
{% macro _label_time_candidates(source, columns, roles) %}
    {% set found = [] %}
    {% for column in columns if column.type == "timestamp" and not column.role and not column.is_kept
        and "time" in roles and fraudsql.has_labels(roles)
    %}
        {% set name = modules.re.sub("[^a-z]", "", column.name | lower) %}
        {% set is_of_label = modules.re.search("fraud|chargeback|cbk|dispute|label|verdict", name) %}
        {% if is_of_label or modules.re.search("report|claim|confirm", name) %}
            {% set values = fraudsql.fetch_one((
                "select min({0}) < max({0}) and min({0} - {1}) > -86400 as follows,"
                ~ " count({0}) * 2 < count(*) as is_rare from {2}"
            ).format(fraudsql.seconds(column), fraudsql.seconds(roles.time), source)) %}
            {% do found.append(column) if values.follows and (is_of_label or values.is_rare) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
