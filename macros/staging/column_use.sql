{# (use, reason): a use is 'number' or 'category'; a column with a role needs neither. #}
{% macro column_use(source, column, roles) %}
    {% set is_named_id = fraudsql.is_named_id(column) %}

    {% if column.role == "ignored" %} {{ return((none, "ignored")) }}
    {% elif column.role == "currency" or column.role == "merchant" and "time" not in roles and column.filled
        or column.role in ["card", "merchant"] and (column.is_kept or column.is_code) %}
        {{ return(("category", none)) }}
    {% elif column.role %} {{ return((none, none)) }}
    {% elif column.type == "other" %} {{ return((none, "not a number, a boolean or text")) }}
    {% elif not column.filled and fraudsql.has_rows() %} {{ return((none, "empty")) }}
    {% elif column.holds_dates or column.type == "timestamp" %}
        {{ return(fraudsql._date_use(column, roles)) }}
    {% elif column.time_unit %} {{ return(("number", none)) }}
    {% elif column.is_code or column.is_kept %}
        {{ return(("category" if column.is_code or column.type == "text" or is_named_id else "number", none)) }}
    {% elif fraudsql.is_index(column) %} {{ return((none, "an unnamed index")) }}
    {% elif is_named_id %} {{ return((none, "an identifier, by its name")) }}
    {% elif fraudsql.looks_like_label(column) or fraudsql.setting("label") | lower == "none"
        and fraudsql.setting("label")
        and fraudsql.named_like([column], "label")[0] %}
        {{ return((none, "looks like a label")) }}
    {# Beside labels, such a column goes on to the gate, which names it. #}
    {% elif fraudsql.is_named_outcome(column) and not fraudsql.has_labels(roles) %}
        {{ return((none, "written after the event")) }}
    {% elif not column.filled %}
        {{ return(("category" if column.type == "text" else "number", none)) }}
    {% elif column.type == "text" %} {{ return(fraudsql._text_use(source, column)) }}
    {% elif fraudsql._counts_rows(column) %}
        {{ return((none, "an identifier or a count of rows: no value comes twice")) }}
    {% elif fraudsql._counts_time(column) %} {{ return((none, "only counts time")) }}
    {% elif column.type != "boolean" and fraudsql.is_named_code(column) and not column.fractions
        and column.maximum > 1 %}
        {{ return(("category", none)) }}
    {% endif %}
    {{ return(("number", none)) }}
{% endmacro %}


{# A date that lies after the transaction wasn't known then, unless it is an expiry. #}
{% macro _date_use(column, roles) %}
    {% if not roles.get("time", {}).holds_dates %}
        {{ return((none, "a date, and the time column holds none to measure it from")) }}
    {% elif column.is_kept or not column.filled or fraudsql.has_word(column, "exp|expir\\w+|valid") %}
        {{ return(("number", none)) }}
    {% elif column.gap_range == 0 and column.filled > 1 and not column.later or fraudsql._counts_time(column) %}
        {{ return((none, "only counts time")) }}
    {% elif column.on_later_days > 0.01 * column.filled or column.later * 2 > column.filled
        or fraudsql.is_named_outcome(column)
        or fraudsql.has_word(column, "fraud|label\\w*|reported") and not fraudsql.is_named_measure(column) %}
        {{ return((none, "written after the event")) }}
    {% endif %}
    {{ return(("number", none)) }}
{% endmacro %}


{% macro _text_use(source, column) %}
    {% if column.distinct > 20 and 0.9 * column.filled <= column.numbers < column.filled
        and not fraudsql.is_named_code(column) %}
        {% set text = fraudsql.dialect().as_text(fraudsql.quote(column.name)) %}
        {% do fraudsql.refuse_value(
            source,
            column,
            "try_cast(" ~ text ~ " as double) is null",
            "a finite number like the others",
            "Mend or empty the value. If the column holds codes, name it in "
            ~ fraudsql.setting_name("categories") ~ ".",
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
