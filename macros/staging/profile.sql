{# Adds to each column the counts and ranges that decide its role and use, and returns the row count. #}
{% macro profile_columns(source, columns) %}
    {% set sql = fraudsql.dialect() %}
    {% set columns = columns | rejectattr("role", "eq", "ignored") | list %}
    {% set named = {} %}
    {% for role in fraudsql.role_names() %}
        {% for column in fraudsql.named_like(columns, role) | sum(start=[]) %}
            {% do named.setdefault(column.name, []).append(role) %}
        {% endfor %}
    {% endfor %}

    {% set measures = [] %}
    {% for column in columns %}
        {% set name = fraudsql.quote(column.name) %}
        {% set text, number = sql.as_text(name), "try_cast(" ~ name ~ " as double)" %}
        {% set may_be_time = column.role == "time" or "time" in named.get(column.name, [])
            or fraudsql.has_word(column, "\\w*date|\\w*time|timestamp|ts|dt|at$|dob"
                ~ "|year$|month$|day$|hour$|minute$|second$|clock|uhrzeit|heure|hora") %}
        {% set wanted = {"filled": "count(" ~ name ~ ")"} %}
        {% if column.type in ["integer", "number"] or column.type == "text" and may_be_time %}
            {% do wanted.update(minimum="min(" ~ number ~ ")", maximum="max(" ~ number ~ ")") %}
            {% do wanted.update(fractions="count_if(" ~ number ~ " % 1 <> 0)") if column.type != "integer" %}
            {% do wanted.update(
                median=sql.quantile(number, "5e-1"),
                not_clock_digits="count_if({0} % 100 >= 60 or {0} % 10000 >= 6000)".format(number),
            ) if may_be_time %}
        {% elif column.type == "timestamp" %}
            {% do wanted.update(timed="count_if(" ~ sql.utc_seconds(name) ~ " % 86400 <> 0)") %}
        {% endif %}
        {% if column.type == "text" %}
            {% do wanted.update(numbers="count(try_cast(" ~ text ~ " as double))",
                with_spaces="count_if(" ~ text ~ " like '% % %')",
                emails="count_if(" ~ text ~ " like '%_@_%._%')",
                addresses="count_if({0} like '%_._%._%._%' or {0} like '%:%:%:%')".format(text)) %}
            {% do wanted.update(least_word="lower(min(" ~ text ~ "))") if column.name in named %}
        {% endif %}
        {% if column.type in ["text", "other"] and may_be_time %}
            {% do wanted.update(
                dates="count_if(" ~ sql.matches(text, "'^ *[0-9]+[-/.][0-9]+[-/.][0-9]+'") ~ ")",
                readable_dates="count_if({0} like '____-__-__%' and try_cast({0} as timestamp) is not null)".format(text),
                timed="count_if(" ~ text ~ " like '%:%')",
                clocks="count_if(" ~ sql.matches("lower(trim(" ~ text ~ "))", fraudsql.clock_pattern()) ~ ")",
            ) %}
        {% endif %}
        {% for measure, expression in wanted.items() %}
            {% do measures.append((column, measure, expression)) %}
        {% endfor %}
    {% endfor %}
    {% set rows = fraudsql.measure_columns(source, measures) %}
    {% if rows == 0 and fraudsql.has_rows() %}
        {% do fraudsql.fail("the table has no rows.") %}
    {% endif %}

    {# The costlier measures, only for columns whose use they can change. #}
    {% set measures = [] %}
    {% for column in columns if column.type != "other" or column.clocks %}
        {% do column.update(distinct=0 if column.type == "text" else none,
            holds_clock=(column.clocks or 0) * 2 > column.filled) %}
        {% do column.update(median=none) if column.type == "text" and column.numbers * 2 <= column.filled %}
        {% do fraudsql.check_range(source, column) if column.filled and column.type in ["integer", "number"] %}
        {% if column.filled and (
            column.type == "text" or column.role in ["id", "currency"] or column.is_code
            or named.get(column.name, []) | reject("in", ["time", "amount"]) | list
            or column.type in ["integer", "number"] and not column.fractions and not column.role and (
                fraudsql.is_named_code(column) or fraudsql.is_named_id(column) or fraudsql.is_named_party(column)
                or column.maximum - column.minimum <= 2
                or column.type == "integer" and column.filled - 1 <= column.maximum - column.minimum
            )
        ) %}
            {% do measures.append((column, "distinct", "count(distinct " ~ fraudsql.quote(column.name) ~ ")")) %}
        {% endif %}
        {% do measures.append((column, "width", fraudsql._code_width(column))) if column.numbers %}
    {% endfor %}
    {% do fraudsql.measure_columns(source, measures) if measures %}
    {% for column in columns if column.type == "text" and 0 < column.distinct <= 10 %}
        {% do column.update(levels=fraudsql.distinct_words(source, column)) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# The length that all of a column's digits have, if some are filled up to it with zeros. #}
{% macro _code_width(column) %}
    {% set key = fraudsql.as_key(column) %}
    {% set length = "case when {0} then length({1}) end".format(fraudsql.dialect().matches(key, "'^[0-9]+$'"), key) %}
    {{ return("case when min({0}) = max({0}) and count_if({1} like '0_%') > 0 then max({0}) end".format(length, key)) }}
{% endmacro %}


{# Adds how each number follows the time, and how each other date lies to it. #}
{% macro profile_against_time(source, columns, time) %}
    {% set measures, y = [], fraudsql.seconds(time) %}
    {% for column in columns if column.filled and not column.role %}
        {% if column.holds_dates %}
            {% set date = fraudsql.try_seconds(column) %}
            {% set gap = "(" ~ date ~ " - " ~ y ~ ")" %}
            {% do measures.extend([
                (column, "on_later_days", "count_if(floor({0} / 86400) > floor({1} / 86400))".format(date, y)),
                (column, "later", "count_if(" ~ gap ~ " > 0)"),
                (column, "gap_range", "max(" ~ gap ~ ") - min(" ~ gap ~ ")"),
            ]) %}
        {% endif %}
        {% if column.type in ["integer", "number"] and column.minimum >= 0 and column.minimum < column.maximum %}
            {% set x = fraudsql.as_number(column) %}
            {% do measures.append((column, "time_correlation", fraudsql.ratio(
                "covar_pop(" ~ x ~ ", " ~ y ~ ")", "stddev_pop(" ~ x ~ ") * stddev_pop(" ~ y ~ ")"
            ))) %}
        {% endif %}
    {% endfor %}
    {% do fraudsql.measure_columns(source, measures) if measures %}
{% endmacro %}


{% macro measure_columns(source, measures) %}
    {% set query %}
        select
            {%- for _, _, expression in measures %} {{ expression }} as measure_{{ loop.index }},
            {%- endfor %} count(*) as row_count
        from {{ source }}
    {% endset %}
    {% set result = fraudsql.fetch_one(query) %}
    {% for column, measure, expression in measures %}
        {% set value = result["measure_" ~ loop.index] %}
        {% do column.update({measure: value or 0 if expression.startswith("count") else value}) %}
    {% endfor %}
    {{ return(result.row_count) }}
{% endmacro %}
