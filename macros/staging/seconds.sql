{# A time in seconds, since 1970 if it holds dates. A value that doesn't spell one stops the query. #}
{% macro seconds(column, engine=none) %}
    {% set value = fraudsql.try_seconds(column, engine) %}
    {% set parts = [] if column.type == "timestamp" else column.get("parts", [column]) %}
    {% set misread = [] %}
    {% for part in parts if part.time_unit in ["clock", "yyyymmdd", "yyyymmddhhmmss"]
        or part.time_unit == "day of month" and parts[1:] %}
        {% do misread.append(fraudsql.as_key(part, engine) ~ " is not null and "
            ~ fraudsql.try_seconds(fraudsql.joined(parts[:3]) if part.time_unit == "day of month" else part,
                engine) ~ " is null") %}
    {% endfor %}
    {{ return(value if not misread else "case when {0} then {1} else {2} end".format(
        misread | join(" or "),
        fraudsql.dialect(engine).raise(fraudsql.text("fraudsql: " ~ column.name
            ~ " holds a value that is not a time.", engine)),
        value,
    )) }}
{% endmacro %}


{# The same, but null for such a value. A date whose time of day is missing counts from midnight. #}
{% macro try_seconds(column, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% if column.type == "timestamp" %}
        {{ return(sql.utc_seconds(fraudsql.quote(column.name, engine))) }}
    {% elif column.parts %}
        {% set is_calendar = column.parts[0].time_unit == "year" %}
        {% set numbers = [] %}
        {% for part in column.parts[:3] %} {% do numbers.append(fraudsql.as_number(part, engine)) %}
        {% endfor %}
        {% set terms = [fraudsql._date_seconds(numbers, sql) if is_calendar
            else fraudsql.try_seconds(column.parts[0], engine)] %}
        {% for part in column.parts[3 if is_calendar else 1:] %}
            {% do terms.append("coalesce(" ~ fraudsql.try_seconds(part, engine) ~ ", 0)") %}
        {% endfor %}
        {{ return("(" ~ terms | join(" + ") ~ ")") }}
    {% endif %}

    {% set name, number, unit = fraudsql.quote(column.name, engine), fraudsql.as_number(column, engine),
        column.time_unit %}
    {% set digits = "(floor({0} / 1e4) % 100 * 3600 + floor({0} / 1e2) % 100 * 60 + {0} % 100)".format %}
    {% if unit == "clock" %}
        {{ return(fraudsql._clock_seconds("lower(trim(" ~ sql.as_text(name) ~ "))")) }}
    {% elif unit in ["hhmm", "hhmmss"] %}
        {{ return(digits(number ~ (" * 100" if unit == "hhmm" else ""))) }}
    {% elif unit in ["yyyymmdd", "yyyymmddhhmmss"] %}
        {% set day = number if unit == "yyyymmdd" else "floor(" ~ number ~ " / 1e6)" %}
        {% set date = fraudsql._date_seconds(["floor(" ~ day ~ " / 1e4)", "floor(" ~ day ~ " / 1e2) % 100",
            day ~ " % 100"], sql) %}
        {{ return(date if unit == "yyyymmdd" else "(" ~ date ~ " + " ~ digits(number) ~ ")") }}
    {# A spreadsheet's day 25569 is the first of 1970, and it keeps times to the millisecond. #}
    {% elif unit == "spreadsheet days" %}
        {{ return("(floor((" ~ number ~ " - 25569) * 864e5 + 5e-1) / 1e3)") }}
    {% elif unit in fraudsql.unit_seconds() and unit != "seconds" %}
        {% set scale = fraudsql.unit_seconds()[unit] %}
        {{ return("(" ~ number ~ (" * " ~ scale if scale > 1 else " / " ~ fraudsql.number((1 / scale) | round))
            ~ ")") }}
    {% elif not unit and column.holds_dates %} {{ return(sql.utc_seconds(name)) }}
    {% endif %}
    {{ return(number) }}
{% endmacro %}


{% macro _date_seconds(numbers, sql) %}
    {% set texts = [] %}
    {% for number in numbers %}
        {% do texts.append(sql.as_text("try_cast(" ~ number ~ " as int)")) %}
    {% endfor %}
    {{ return("(case when {0} between 1900 and 2200 then {1} end)".format(
        numbers[0], sql.try_date_seconds(texts | join(" || '-' || "))
    )) }}
{% endmacro %}


{% macro clock_pattern() %}
    {{ return("'^([01]?[0-9]|2[0-3]):([0-5][0-9]):?([0-5][0-9][.]?[0-9]*)?[^0-9a-z+-]?([ap]m)?$'") }}
{% endmacro %}


{% macro _clock_seconds(text) %}
    {% set field = "regexp_extract({0}, {1}, {2})".format %}
    {% set hour, minute, second, half = field(text, fraudsql.clock_pattern(), 1),
        field(text, fraudsql.clock_pattern(), 2),
        field(text, fraudsql.clock_pattern(), 3), field(text, fraudsql.clock_pattern(), 4) %}
    {{ return((
        "((case {3} when '' then {0} when 'am' then {0} % 12 else {0} % 12 + 12 end) * 3600"
        ~ " + try_cast({1} as double) * 60 + coalesce(try_cast({2} as double), 0))"
    ).format("try_cast(" ~ hour ~ " as double)", minute, second, half)) }}
{% endmacro %}
