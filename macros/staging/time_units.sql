{# The units that a time can be counted in, in seconds. #}
{% macro unit_seconds() %}
    {{ return({"nanoseconds": 1e-9, "microseconds": 1e-6, "milliseconds": 1e-3, "seconds": 1, "minutes": 60,
        "hours": 3600, "days": 86400}) }}
{% endmacro %}


{% macro named_unit(column) %}
    {% for unit, words in {
        "nanoseconds": "ns|nanos|nanoseconds", "microseconds": "micros|microseconds",
            "milliseconds": "ms|millis|milliseconds",
        "seconds": "s|secs?|seconds?", "minutes": "mins?|minutes?", "hours": "h|hrs?|hours?", "days": "days?",
    }.items() if fraudsql.has_word(column, words) %}
        {{ return(unit) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# How a column's numbers spell dates from 1990 to 2100, or none if its middle value is no such date. #}
{% macro date_unit(column, given=none) %}
    {% set value = column.get("median") %}
    {% if value is none %} {{ return(none) }} {% endif %}
    {% for unit, scale in {"yyyymmdd": 1, "yyyymmddhhmmss": 1e6}.items()
        if given in [none, "days" if scale == 1 else "seconds"] and not column.fractions
        and 19000101 <= column.minimum / scale and column.maximum / scale < 21010000
        and 101 <= column.minimum / scale % 10000 < 1232 and 101 <= column.maximum / scale % 10000 < 1232
        or not given and not column.fractions and 19000101 <= value / scale < 21010000
            and fraudsql.has_word(column, "date|day")
    %}
        {{ return(unit) }}
    {% endfor %}

    {# A few hours of a count of seconds lie in this range too, so the name or a fraction must bear it out. #}
    {% if 32874 <= value < 73051 and (given == "days" or not given
        and fraudsql.named_unit(column) in [none, "days"] and (
        fraudsql.bare_name(column.name) != "time" or column.fractions and column.maximum - column.minimum < 3660
    ) and column.minimum > 10000) %}
        {{ return("spreadsheet days") }}
    {% endif %}
    {% for unit in ([given] if given else ["seconds", "milliseconds", "microseconds", "nanoseconds"]) %}
        {% if 631152000 <= value * fraudsql.unit_seconds()[unit] < 4133980800 %}
            {{ return(unit) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Gives the columns of a time their `time_unit` and `holds_dates`, and refuses a value that doesn't fit. #}
{% macro settle_time(source, time, given=none) %}
    {% set parts = time.get("parts", [time]) %}
    {% set is_calendar = parts[2:] and (parts[0].maximum or 1e9) <= 2100 %}
    {% if is_calendar %}
        {% for unit in ["year", "month", "day of month"] %}
            {% do parts[loop.index0].update(time_unit=unit, holds_dates=loop.first) %}
        {% endfor %}
    {% else %} {% do fraudsql._settle_unit(source, parts[0], given) %}
    {% endif %}
    {% if given and (is_calendar or not parts[0].time_unit) %}
        {% do fraudsql.fail(fraudsql.setting_name("time_unit") ~ " is for a time in numbers, and " ~ time.name
            ~ " holds dates. Leave it out.") %}
    {% endif %}
    {% for part in parts[3 if is_calendar else 1:] %}
        {% do part.update(time_unit=fraudsql._clock_unit(part)) %}
    {% endfor %}

    {% if parts[0].type == "text" and not parts[0].time_unit %}
        {% do fraudsql.refuse_value(source, parts[0],
            "try_cast(" ~ fraudsql.quote(parts[0].name) ~ " as timestamp) is null", "a time") %}
    {% endif %}
    {% for column in parts if column.type == "text" and column.time_unit and column.time_unit != "clock" %}
        {% do fraudsql.check_numbers_in_text(source, column) %}
    {% endfor %}
    {% for column in parts if column.time_unit %}
        {% set seconds = fraudsql.try_seconds(fraudsql.joined(parts[:3]) if column.time_unit == "day of month"
            else column) %}
        {% set low, high = (0, 7258118400) if column.holds_dates and column.time_unit in fraudsql.unit_seconds()
            else (-1, 86401) if column in parts[3 if is_calendar else 1:] else (-1e12, 1e12) %}
        {% do fraudsql.refuse_value(
            source, column, "not coalesce({0} > {1} and {0} < {2}, false)".format(seconds, fraudsql.number(low),
                fraudsql.number(high)),
            "a time (" ~ column.time_unit ~ ")",
        ) %}
    {% endfor %}
{% endmacro %}


{% macro _settle_unit(source, column, given) %}
    {% if column.type in ["boolean", "other"] and not column.holds_clock %}
        {% do fraudsql.refuse_value(source, column, "true", "a time") %}
    {% endif %}
    {% if column.holds_clock %}
        {% do fraudsql.fail("the column " ~ column.name
            ~ " holds times of day. Put their date first, as in --time Date+" ~ column.name ~ ".") %}
    {% elif column.type == "timestamp" or column.type == "text" and column.numbers * 2 <= column.filled %}
        {% do column.update(holds_dates=true) %} {{ return(none) }}
    {% endif %}

    {# A plain "time" counts seconds, unless many rows share each of few values: then it may count hours or days. #}
    {% set is_plain = modules.re.search("(?:time|timestamp|ts|dt)$", fraudsql.bare_name(column.name))
        and not (not column.fractions and column.filled
            and 0 < (column.maximum or 0) - (column.minimum or 0) < [column.filled / 20, 20000] | min) %}
    {% set dated = fraudsql.date_unit(column, given or fraudsql.named_unit(column)) or not given
        and fraudsql.date_unit(column) %}
    {% set unit = dated or given or fraudsql.named_unit(column) or ("seconds" if is_plain or not column.filled) %}
    {% if not unit %}
        {% do fraudsql.fail(
            "what does the time column " ~ column.name
                ~ " count: milliseconds, seconds, minutes, hours or days? Say which with "
            ~ fraudsql.setting_name("time_unit") ~ ", or set " ~ fraudsql.setting_name("time")
                ~ " to another column or none."
        ) %}
    {% endif %}
    {% do column.update(time_unit=unit, holds_dates=dated is string) %}
{% endmacro %}


{# The unit of a part that is added to a date. #}
{% macro _clock_unit(column) %}
    {% if column.type not in ["integer", "number"] and column.get("median") is none %}
        {{ return("clock") }}
    {% endif %}
    {% set unit = fraudsql.named_unit(column) %}
    {% set most = column.maximum or 0 %}
    {{ return("hours" if fraudsql.has_word(column, "hours?") else unit if unit and unit != "days"
        else "days" if most <= 1 else "hours" if most <= 24
        else "seconds" if column.not_clock_digits else "hhmm" if most <= 2400 else "hhmmss") }}
{% endmacro %}
