{# A record, from {name: SQL}. #}
{% macro record(fields) %}
    {% set sql = fraudsql.dialect() %}
    {% set pairs = [] %}
    {% for name, value in fields.items() %}
        {% do pairs.append(sql.field(name, value)) %}
    {% endfor %}
    {{ return(sql.record(pairs | join(", "))) }}
{% endmacro %}
