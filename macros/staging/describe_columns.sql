{# The source's columns, each with its role and its use as a feature, or the reason it has none. #}
{% macro describe_columns(source) %}
    {% if not fraudsql.can_query() %} {{ return([]) }} {% endif %}
    {% do fraudsql.check_settings() %}
    {% set columns = fraudsql.typed_columns(source) | rejectattr("name", "eq", "fraudsql_row") | list %}
    {% do fraudsql.assign_roles(columns) %}
    {% set rows = fraudsql.profile_columns(source, columns) %}

    {% set roles = fraudsql.by_role(columns) %}
    {% if "id" in roles %} {% do fraudsql.check_id(source, roles.id, rows) %} {% endif %}
    {% if "amount" in roles and roles.amount.type not in ["integer", "number"] %}
        {% do fraudsql.check_numbers_in_text(source, roles.amount) %}
    {% endif %}

    {% if "split_column" in roles %}
        {% do fraudsql.check_split_column(source, roles.split_column) %}
    {% endif %}

    {% for column in columns %}
        {% set use, reason = fraudsql._column_use(source, column, roles) %}
        {% do column.update(
            use=use,
            left_out=reason,
            holds_dates=column.type == "timestamp"
                or column.type == "text" and column.role == "time" and column.numbers < column.filled,
        ) %}
    {% endfor %}
    {% do fraudsql.assign_label_time(source, columns) %}
    {{ return(columns) }}
{% endmacro %}


{# (use, reason): a use is 'number' or 'category'; a column with a role needs neither. #}
{% macro _column_use(source, column, roles) %}
    {% set words = modules.re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\\d+", column.name) or [""] %}
    {% set is_named_id = words[-1] | lower in ["id", "uuid", "guid"] and column.type != "number" %}

    {% if column.role == "ignored" %} {{ return((none, "ignored")) }}
    {% elif column.role == "merchant" and "time" not in roles and column.filled %}
        {{ return(("category", none)) }}
    {% elif column.role %} {{ return((none, none)) }}
    {% elif column.type == "other" %} {{ return((none, "not a number, a boolean or text")) }}
    {% elif not column.filled and fraudsql.has_rows() %} {{ return((none, "empty")) }}
    {% elif column.type == "timestamp" %} {{ return((none, "a date, but not the time column")) }}
    {% elif column.is_kept %}
        {{ return(("category" if column.type == "text" or is_named_id else "number", none)) }}
    {% elif fraudsql.is_index(column) %} {{ return((none, "an unnamed index")) }}
    {% elif is_named_id %} {{ return((none, "an identifier, by its name")) }}
    {% elif not column.filled %}
        {{ return(("category" if column.type == "text" else "number", none)) }}
    {% elif column.type == "text" %} {{ return(fraudsql._text_use(source, column)) }}
    {% elif fraudsql._counts_rows(column) %}
        {{ return((none, "an identifier or a count of rows: no value comes twice")) }}
    {% elif fraudsql._counts_time(column) %} {{ return((none, "only counts time")) }}
    {% endif %}
    {{ return(("number", none)) }}
{% endmacro %}


{% macro _text_use(source, column) %}
    {% if column.distinct > 20 and 0.9 * column.filled <= column.numbers < column.filled %}
        {% set text = fraudsql.dialect().as_text(fraudsql.quote(column.name)) %}
        {% do fraudsql.refuse_value(
            source,
            column,
            "try_cast(" ~ text ~ " as double) is null",
            "a finite number like the others",
            "Mend or empty the value. If the column holds codes, name it in "
            ~ fraudsql.setting_name("keep") ~ ".",
        ) %}
    {% elif column.distinct > [20, column.filled / 2] | max %}
        {{ return((none, "free text" if column.with_spaces * 2 > column.filled
            else "an identifier: most values come once")) }}
    {% endif %}
    {{ return(("category", none)) }}
{% endmacro %}


{% macro is_index(column) %}
    {{ return(modules.re.fullmatch(
        "(?i)unnamed: ?\\d+(\\.\\d+)?|__index_level_\\d+__|index|_c0|", column.name | trim
    ) is not none) }}
{% endmacro %}


{# Whole numbers that never repeat, though n draws from their range would: n^2 / 2range times. #}
{% macro _counts_rows(column) %}
    {{ return(
        column.distinct == column.filled
        and column.filled ** 2 / (2 * (column.maximum - column.minimum + 1)) >= 10
    ) }}
{% endmacro %}


{# A count of k days is a staircase over time, whose squared correlation is about 1 - 1 / k^2. #}
{% macro _counts_time(column) %}
    {% if not column.time_correlation %} {{ return(false) }} {% endif %}
    {% set steps = column.maximum - column.minimum + 1 %}
    {% set allowance = 1.5 / steps ** 2 if column.type == "integer" and steps >= 3 else 0 %}
    {{ return(column.time_correlation ** 2 >= 0.999 - allowance) }}
{% endmacro %}
