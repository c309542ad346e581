{# Adds to each column the counts and ranges that decide its use, and returns the row count. #}
{% macro profile_columns(source, columns) %}
    {% set sql = fraudsql.dialect() %}
    {% set time = fraudsql.by_role(columns).get("time") %}
    {% set measures = [] %}
    {% for column in columns if column.role != "ignored" and column.type != "other" %}
        {% set name = fraudsql.quote(column.name) %}
        {% set wanted = {"filled": "count(" ~ name ~ ")"} %}
        {% if column.type in ["integer", "number"] %}
            {% do wanted.update(
                minimum="cast(min(" ~ name ~ ") as double)",
                maximum="cast(max(" ~ name ~ ") as double)",
            ) %}
        {% elif column.type == "text" %}
            {% do wanted.update(
                numbers="count(try_cast(" ~ sql.as_text(name) ~ " as double))",
                with_spaces="count_if(" ~ sql.as_text(name) ~ " like '% % %')",
            ) %}
        {% endif %}
        {% for measure, expression in wanted.items() %}
            {% do measures.append((column, measure, expression)) %}
        {% endfor %}
    {% endfor %}
    {% set rows = fraudsql._measure(source, measures) %}
    {% if rows == 0 and fraudsql.has_rows() %}
        {% do fraudsql.fail("the table has no rows.") %}
    {% endif %}

    {# The costlier measures, only for columns whose use they can change. #}
    {% set measures = [] %}
    {% for column in columns if column.filled %}
        {% set name = fraudsql.quote(column.name) %}
        {% if column.type in ["integer", "number"] %}
            {% do fraudsql._check_range(source, column) %}
        {% endif %}
        {% if column.type == "text" or column.role == "id"
            or column.type == "integer" and not column.role
            and column.filled - 1 <= column.maximum - column.minimum
        %}
            {% do measures.append((column, "distinct", "count(distinct " ~ name ~ ")")) %}
        {% endif %}
        {% if time and not column.role and column.type in ["integer", "number"]
            and column.minimum >= 0 and column.minimum < column.maximum
        %}
            {% set x, y = "cast(" ~ name ~ " as double)", fraudsql.seconds(time) %}
            {% do measures.append((column, "time_correlation", fraudsql.ratio(
                "covar_pop(" ~ x ~ ", " ~ y ~ ")", "stddev_pop(" ~ x ~ ") * stddev_pop(" ~ y ~ ")"
            ))) %}
        {% endif %}
    {% endfor %}
    {% if time %} {% do fraudsql._check_time(source, time) %} {% endif %}
    {% if measures %} {% do fraudsql._measure(source, measures) %} {% endif %}
    {{ return(rows) }}
{% endmacro %}


{% macro _measure(source, measures) %}
    {% set query %}
        select
            {%- for _, _, expression in measures %} {{ expression }} as measure_{{ loop.index }},
            {%- endfor %} count(*) as row_count
        from {{ source }}
    {% endset %}
    {% set result = fraudsql.fetch_one(query) %}
    {% for column, measure, _ in measures %}
        {% do column.update({measure: result["measure_" ~ loop.index]}) %}
    {% endfor %}
    {{ return(result.row_count) }}
{% endmacro %}
