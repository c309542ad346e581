{% do fraudsql.refuse_to_replace_users_tables() %}
{% set columns = fraudsql.describe_columns(fraudsql.source_relation()) %}
{% for column in columns %} {% do column.update(position=loop.index) %} {% endfor %}

{{ fraudsql.rows_to_select(columns, {
    "position": "int",
    "name": "text",
    "type": "text",
    "role": "text",
    "use": "text",
    "left_out": "text",
    "staged_name": "text",
    "is_kept": "boolean",
    "holds_dates": "boolean",
    "minimum": "double",
}) }}
