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
        {% set use, reason = fraudsql._column_use(source, column, roles) %}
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


{# (use, reason): a use is 'number' or 'category'; a column with a role needs neither. #}
{% macro _column_use(source, column, roles) %}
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
