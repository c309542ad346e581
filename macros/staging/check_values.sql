{# Beyond this size a number's square may not be finite. #}
{% macro largest_number() %} {{ return(1e100) }} {% endmacro %}


{# Both engines sort NaN above every number, so the range shows any value that isn't finite. #}
{% macro check_range(source, column) %}
    {% set limit = fraudsql.largest_number() %}
    {% if not (-limit <= column.minimum and column.maximum <= limit) %}
        {% do fraudsql.refuse_value(
            source,
            column,
            "not abs(cast(" ~ fraudsql.quote(column.name) ~ " as double)) <= " ~ fraudsql.number(limit),
            "a finite number (at most 1e100)",
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_numbers_in_text(source, column) %}
    {% set text = fraudsql.dialect().as_text(fraudsql.quote(column.name)) %}
    {% do fraudsql.refuse_value(
        source,
        column,
        "not coalesce(abs(try_cast(" ~ text ~ " as double)) <= "
        ~ fraudsql.number(fraudsql.largest_number()) ~ ", false)",
        "a finite number",
    ) %}
{% endmacro %}


{% macro check_id(source, id, rows) %}
    {% set name = fraudsql.id_value(id) %}
    {% do fraudsql.measure_columns(
        source, [(id, "filled", "count(" ~ name ~ ")"), (id, "distinct", "count(distinct " ~ name ~ ")")]
    ) if id.parts %}
    {% set advice = " Name another column with " ~ fraudsql.setting_name("id")
        ~ ", or set it to none." %}
    {% if id.filled < rows %}
        {% do fraudsql.fail(
            "the id column " ~ id.name ~ " is empty in " ~ (rows - id.filled) ~ " of the rows." ~ advice
        ) %}
    {% elif rows and id.distinct < rows %}
        {% set repeated = fraudsql.fetch_one(
            "select " ~ name ~ " as id from " ~ source ~ " group by 1 having count(*) > 1"
            ~ " order by 1 limit 1"
        ) %}
        {% do fraudsql.fail(
            "the id column " ~ id.name ~ " holds " ~ fraudsql.shown(repeated.id)
            ~ " more than once." ~ advice
        ) %}
    {% endif %}
{% endmacro %}


{# Stops at the first value that meets the condition, if there is one. #}
{% macro refuse_value(source, column, condition, expected, advice=none) %}
    {% set name = fraudsql.quote(column.name) %}
    {% set query %}
        select
            {{ fraudsql.dialect().as_text(name) }} as value,
            {{ "fraudsql_row" if fraudsql.has_row_numbers(source) else "null" }} as place
        from {{ source }}
        where {{ name }} is not null and {{ condition }}
        order by place, value
        limit 1
    {% endset %}
    {% for bad in fraudsql.fetch(query) %}
        {% do fraudsql.fail(
            "the column " ~ column.name ~ " holds " ~ fraudsql.shown(bad.value)
            ~ (" in row " ~ bad.place if bad.place else "") ~ ", which is not " ~ expected ~ ". "
            ~ (advice or "Mend or empty the value, or leave the column out with "
            ~ fraudsql.setting_name("ignore") ~ ".")
        ) %}
    {% endfor %}
{% endmacro %}


{% macro has_row_numbers(source) %}
    {{ return("fraudsql_row" in fraudsql.typed_columns(source) | map(attribute="name")) }}
{% endmacro %}
