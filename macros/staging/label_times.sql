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


{# A column of label times in seconds. A number without a unit of its own has the time's. #}
{% macro arrival(column, roles) %}
    {% set is_number = column.type in ["integer", "number"] %}
    {{ return(fraudsql.seconds(dict(
        column,
        holds_dates=roles.time.holds_dates,
        time_unit=column.time_unit or roles.time.time_unit if is_number else none,
    ))) }}
{% endmacro %}


{# Gives its role to the column that the setting label_time names, unless it is in the table of labels. #}
{% macro assign_named_label_time(columns) %}
    {% set name = fraudsql.setting("label_time") | string | trim | lower %}
    {% if name != "none" and (not fraudsql.setting("labels")
        or name in columns | map(attribute="name") | map("trim") | map("lower")
    ) %}
        {% set column = fraudsql.find_column(columns, fraudsql.setting("label_time"), "label_time") %}
        {% if column.role %}
            {% do fraudsql.fail("the column " ~ column.name ~ " can't be both " ~ column.role ~ " and label_time.") %}
        {% endif %}
        {% do column.update(role="label_time") %}
    {% endif %}
{% endmacro %}


{# Once the other roles are known: checks the column of label times or, without the setting, looks for one. #}
{% macro settle_label_time(source, columns) %}
    {% set roles, flag = fraudsql.by_role(columns), fraudsql.setting_name("label_time") %}
    {% if fraudsql.setting("label_time") is none %}
        {% set found = fraudsql._label_time_candidates(source, columns, roles) %}
        {% if found[1:] %}
            {% do fraudsql.fail("which column says when a label became known: " ~ found | map(attribute="name") | join(" or ")
                ~ "? Name it with " ~ flag ~ ", or set that to none.") %}
        {% endif %}
        {% do fraudsql.give_role(found, "label_time") %}
    {% elif fraudsql.has_label_times(roles) %}
        {% do fraudsql.require_time(roles, "label_time") %}
        {% if not fraudsql.has_labels(roles) %}
            {% do fraudsql.fail(flag ~ " needs labels. Name them with " ~ fraudsql.setting_name("label") ~ ".") %}
            {% elif "label_time" in roles %}
            {% do roles.label_time.update(time_unit=fraudsql.date_unit(roles.label_time)) if roles.time.holds_dates %}
            {% do fraudsql._check_label_times(source, roles.label_time, roles, fraudsql.seconds(roles.time)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# When a row of the table of labels arrived, if the setting label_time names a column there. #}
{% macro separate_label_time(relation, columns, roles) %}
    {% if "label_time" in roles or not fraudsql.has_label_times(roles) %}
        {{ return(fraudsql.number(none)) }}
    {% endif %}
    {% set column = fraudsql.find_column(columns, fraudsql.setting("label_time"), "label_time") %}
    {% do fraudsql._check_label_times(relation, column, roles) %}
    {{ return(fraudsql.arrival(column, roles)) }}
{% endmacro %}


{# A label may be dated by its day alone, and so up to a day before its transaction. #}
{% macro _check_label_times(relation, column, roles, time=none) %}
    {% set advice = "Mend or empty the value, or name another column with " ~ fraudsql.setting_name("label_time") ~ "." %}
    {% set text = fraudsql.dialect().as_text(fraudsql.quote(column.name)) %}
    {% set is_misfit = not (column.time_unit or roles.time.type in ["integer", "number"]) if column.type in ["integer", "number"]
        else not roles.time.holds_dates if column.type == "timestamp"
        else "try_cast(" ~ text ~ " as " ~ ("timestamp" if roles.time.holds_dates else "double") ~ ") is null" %}
    {% do fraudsql.refuse_value(relation, column, is_misfit, "a time like those in " ~ roles.time.name, advice) if is_misfit %}
    {% do fraudsql.refuse_value(
        relation, column, fraudsql.arrival(column, roles) ~ " <= " ~ time ~ " - 86400", "after its transaction", advice
    ) if time %}
{% endmacro %}


{# Dates that are named after a label or a rare report, that vary, and that follow the transaction. #}
{% macro _label_time_candidates(source, columns, roles) %}
    {% set found = [] %}
    {% for column in columns if column.holds_dates and not (column.role or column.is_kept)
        and roles.get("time", {}).holds_dates and fraudsql.has_labels(roles)
    %}
        {% set is_of_label = modules.re.search("fraud|chargeback|cbk|dispute|label|verdict", fraudsql.bare_name(column.name)) %}
        {% if is_of_label or modules.re.search("report|claim|confirm", fraudsql.bare_name(column.name)) %}
            {% set values = fraudsql.fetch_one((
                "select min({0}) < max({0}) and min({0} - {1}) > -86400 as follows,"
                ~ " count({0}) * 2 < count(*) as is_rare from {2}"
            ).format(fraudsql.seconds(column), fraudsql.seconds(roles.time), source)) %}
            {% do found.append(column) if values.follows and (is_of_label or values.is_rare) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
