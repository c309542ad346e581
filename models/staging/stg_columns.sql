-- How each column of the source is understood. macros/staging/describe_columns.sql decides.
-- depends_on: {{ ref("fraudsql", "store_format") }}
{% set columns = fraudsql.describe_columns(fraudsql.source_relation()) %}
{% for column in columns %} {% do column.update(position=loop.index) %} {% endfor %}
{# A saved model keeps these rows, and must hold no card number. #}
{% for column in columns if column.role not in ["amount", "time"] and not column.use == "number" %}
    {% do column.update(minimum=none) %}
{% endfor %}
{% do fraudsql.keep_own_inputs(columns) %}
{% do fraudsql.check_own_features(columns) %}
{% do fraudsql.assign_staged_names(columns) %}

select *
from
    (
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
    "width": "int",
    "part": "int",
    "time_unit": "text",
    "is_mixed": "boolean",
    "date_order": "text",
    "decimal_mark": "text",
    "label_values": "text",
    "describes_card": "boolean",
    "entities": "text",
    "placeholders": "text",
    "holds": "text",
    "coordinate": "text",
    "place": "int",
    "remote_values": "text",
}) }}
    ) as described
