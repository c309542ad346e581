{# Marks each column that `holds` emails or IP addresses. Even where each comes once, its domain or network says something. #}
{% macro find_contacts(columns) %}
    {% for column in columns if column.filled and column.role in [none, "card"] and not column.part
        and not column.holds_dates and column.left_out not in ["free text", "written after the event"]
    %}
        {% set holds = "email" if (column.emails or 0) * 2 > column.filled
            else "address" if (column.addresses or 0) * 2 > column.filled and fraudsql.has_word(column, "ip\\w*|addr\\w*|host") %}
        {% do column.update(holds=holds) if holds %}
        {% do column.update(use="key", left_out=none) if holds and not (column.use or column.role) %}
    {% endfor %}
{% endmacro %}
