{# The columns that say when the transaction took place: one, a date and its parts, or none. #}
{% macro find_time(columns) %}
    {% set named = fraudsql.named_like(columns, "time") %}
    {% for candidates in named[:-1] %}
        {% set found = fraudsql._finest(candidates) %}
        {% if found and (fraudsql.looks_like_dates(found[0]) or not fraudsql._calendar(columns)) %}
            {{ return(fraudsql._with_clock(fraudsql.only_one(found, "time")[0], columns)) }}
        {% endif %}
    {% endfor %}
    {% if fraudsql._calendar(columns) %}
        {{ return(fraudsql._calendar(columns) + fraudsql._clock(columns)) }}
    {% endif %}

    {# No name is clear. A date that is not about something else comes before a counter. #}
    {% set dates, counters = [], [] %}
    {% for column in columns if column.filled and fraudsql.is_other_date(column) and not fraudsql.is_named_outcome(column)
        and not fraudsql.has_word(column, "\\w*birth\\w*|dob|born|sign ?up|regist\\w+|join\\w*|open\\w*"
            ~ "|account|customer|user|member|card|exp\\w*"
            ~ "|valid|due|since|first|last|prev\\w*|updated?|modified"
            ~ "|report\\w*|label\\w*|fraud|ship\\w*|deliver\\w*|export\\w*|load\\w*")
    %}
        {% do dates.append(column) %}
    {% endfor %}
    {% if dates %}
        {{ return(fraudsql._with_clock(fraudsql.only_one(dates, "time")[0], columns)) }}
    {% endif %}

    {# An hour up to 24 is one of the day, and no count of hours. #}
    {% for column in named[-1] if column.filled and column.type in ["integer", "number"]
        and column.maximum > {"days": 31, "hours": 24, "minutes": 60,
            "seconds": 60}.get(fraudsql.named_unit(column), 24)
    %}
        {% do counters.append(column) %}
    {% endfor %}
    {{ return(fraudsql.only_one(counters, "time")) }}
{% endmacro %}


{# Of those that hold times: dates before counters, then those with a time of day, then "transaction date" before "date". #}
{% macro _finest(candidates) %}
    {% set merits = {} %}
    {% for column in candidates if not column.holds_clock and (column.filled or not fraudsql.has_rows()) and (
        column.type in ["timestamp", "integer", "number"]
        or column.type == "text" and (column.distinct > 20 or (column.numbers + column.dates) * 2 >= column.filled)
    ) %}
        {% set is_dated = fraudsql.looks_like_dates(column) %}
        {% do merits.setdefault((
            is_dated,
            is_dated and fraudsql._has_time_of_day(column),
            column.type == "timestamp",
            fraudsql.has_word(column, "transaction|trans|txn|trx|tx"),
        ), []).append(column) %}
    {% endfor %}
    {{ return(merits[merits | max] if merits else []) }}
{% endmacro %}


{% macro looks_like_dates(column) %}
    {{ return(column.type == "timestamp" or (column.dates or 0) * 2 > (column.filled or 0)
        or fraudsql.date_unit(column) is not none) }}
{% endmacro %}


{# Under a less sure name, numbers must spell dates and be called so: time_on_site is no date, however large. #}
{% macro is_other_date(column) %}
    {% set unit = fraudsql.date_unit(column) %}
    {% set words = "\\w*date|at$|dob" ~ ("" if unit == "spreadsheet days" else "|timestamp|time$|ts$|dt$") %}
    {{ return(column.type == "timestamp" or unit and fraudsql.has_word(column, words)
        or column.filled and column.readable_dates == column.filled) }}
{% endmacro %}


{% macro _has_time_of_day(column) %}
    {% set unit = fraudsql.date_unit(column) %}
    {{ return((column.fractions or 0) > 0 if unit == "spreadsheet days" else unit != "yyyymmdd" if unit
        else (column.timed or 0) > 0) }}
{% endmacro %}


{% macro _with_clock(date, columns) %}
    {% set lacks_clock = fraudsql.looks_like_dates(date) and not fraudsql._has_time_of_day(date) %}
    {{ return([date] + (fraudsql._clock(columns | reject("sameas", date) | list, date) if lacks_clock else [])) }}
{% endmacro %}


{% macro _calendar(columns) %}
    {% set parts = fraudsql._numbers_named(columns, {"year": (1970, 2100), "month": (1, 12),
        "(?:day|dayofmonth)": (1, 31)}) %}
    {{ return(parts if parts[2:] else []) }}
{% endmacro %}


{# The time of day that goes with a date: `Booking Time` for `Booking Date`, a plain `Time`, or an hour and its parts. #}
{% macro _clock(columns, date=none) %}
    {% set twin = fraudsql.bare_name(date.name) | replace("date", "time") if date else none %}
    {% set named = [] %}
    {% for column in columns if fraudsql.bare_name(column.name) == twin
        or modules.re.fullmatch("(?:transaction|trans|txn|tx|local)?(?:time|timeofday|clock|uhrzeit|heure|hora)(?:utc)?", fraudsql.bare_name(column.name))
    %}
        {% do named.append(column) if column.filled
            and (column.type != "text" or column.distinct > 20 or column.holds_clock) %}
    {% endfor %}
    {{ return(fraudsql.only_one(named, "time")
        or fraudsql._numbers_named(columns, {"(?:hour|hourofday)": (0, 24), "minute": (0, 59), "second": (0, 60)})) }}
{% endmacro %}


{# A column for each of these words and ranges in turn, up to the first that has none. #}
{% macro _numbers_named(columns, ranges) %}
    {% set parts = [] %}
    {% for word, (low, high) in ranges.items() %}
        {% set place = loop.index0 %}
        {% for column in columns if column.minimum is number
            and (column.type != "text" or column.numbers == column.filled)
            and modules.re.fullmatch("(?:transaction|trans|txn|tx|order|purchase|event)?" ~ word,
                fraudsql.bare_name(column.name))
            and low <= column.minimum and column.maximum <= high
        %}
            {% do parts.append(column) if parts | length == place %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}
