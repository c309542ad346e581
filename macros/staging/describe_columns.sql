{# The source's columns, each with its role and its use as a feature, or the reason it has none. #}
{% macro describe_columns(source) %}
    {% if not fraudsql.can_query() %} {{ return([]) }} {% endif %}
    {% do fraudsql.check_settings() %}
    {% set columns = fraudsql.typed_columns(source) | rejectattr("name", "eq", "fraudsql_row") | list %}
    {% do fraudsql.assign_named_roles(columns) %}
    {% do fraudsql.assign_named_label_time(columns) %}
    {% set rows = fraudsql.profile_columns(source, columns) %}
    {% do fraudsql.find_roles(columns, rows) %}
    {% do fraudsql._settle_dates(source, columns) %}
    {% do fraudsql.settle_label_time(source, columns) %}

    {% set roles = fraudsql.by_role(columns) %}
    {% do fraudsql.profile_against_time(source, columns, roles.time) if "time" in roles %}
    {% do fraudsql.check_id(source, roles.id, rows) if "id" in roles %}
    {% for column in columns if column.role == "amount" and column.type not in ["integer", "number"] %}
        {% do fraudsql.check_numbers_in_text(source, column) %}
    {% endfor %}
    {% do fraudsql.check_split_column(source, roles.split_column) if "split_column" in roles %}
    {# Feedback may use these words for authentic rows too. #}
    {% for column in columns if column.role == "label" and fraudsql.setting("fraud_value") is not none %}
        {% do column.update(label_values=tojson(fraudsql.distinct_words(source, column))) %}
    {% endfor %}

    {% set reading = fraudsql.how_it_was_read(source) %}
    {% for column in columns %}
        {% set use, reason = fraudsql.column_use(source, column, roles) %}
        {% do column.update(reading, use=use, left_out=reason, holds_dates=column.holds_dates is true) %}
        {% do column.update(is_mixed=column.role == "currency"
            and ((column.levels or []) | length or column.distinct or 0) > 1) %}
    {% endfor %}
    {% do fraudsql.find_entities(source, columns) %}
    {% do fraudsql.find_contacts(columns) %}
    {% do fraudsql.find_places(columns) %}
    {% do fraudsql.refuse_unused_settings(columns) if fraudsql.has_rows() %}
    {% if not fraudsql.has_labels(roles) and fraudsql.setting("stage") != "refit" %}
        {% do fraudsql.say("no column is the label, so this training has none and can't be judged."
            ~ " If one is, name it with "
            ~ fraudsql.setting_name("label") ~ ".") %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{# Says of the time, and of every other date or time of day, how it is to be read. #}
{% macro _settle_dates(source, columns) %}
    {% set time = fraudsql.by_role(columns).get("time") %}
    {% do fraudsql.settle_time(source, time, fraudsql.setting("time_unit")) if time %}
    {% for column in columns if not column.role and not column.is_code %}
        {% if fraudsql.is_other_date(column) %}
            {% do column.update(holds_dates=true, time_unit=fraudsql.date_unit(column)) %}
        {% elif column.holds_clock and column.clocks == column.filled %}
            {% do column.update(time_unit="clock") %}
        {% endif %}
    {% endfor %}
{% endmacro %}
