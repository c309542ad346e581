{# Templates for single values. Arguments are SQL text. #}
{% macro _value_templates() %}
    {# Spark reads a date, or a time that names no zone, in the session's zone, unless it is cast to timestamp_ntz. #}
    {% set spark_epoch, microsecond = "timestamp_ntz '1970-01-01'", "interval '0.000001' second" %}
    {{ return({
        "as_text": {"duckdb": "cast({0} as varchar)", "spark": "cast({0} as string)"},
        "integer_divide": {"duckdb": "(({0}) // ({1}))", "spark": "(({0}) div ({1}))"},
        "is_finite": {
            "duckdb": "isfinite({0})",
            "spark": "(abs({0}) < double('infinity'))",
        },
        "hexadecimal_to_integer": {
            "duckdb": "cast('0x' || {0} as bigint)",
            "spark": "cast(conv({0}, 16, 10) as bigint)",
        },
        "epoch_seconds": {
            "duckdb": "(epoch_us({0}) / 1e6)",
            "spark": "(unix_micros(cast({0} as timestamp)) / 1e6)",
        },
        "utc_seconds": {
            "duckdb": "(case when typeof({0}) = 'TIMESTAMP WITH TIME ZONE' or typeof({0}) = 'VARCHAR'"
                ~ " and regexp_matches(cast({0} as varchar), ':.*[-+Z]')"
                ~ " then epoch_us(cast({0} as timestamptz)) else epoch_us(cast({0} as timestamp)) end / 1e6)",
            "spark": "(case when typeof({0}) = 'timestamp' or typeof({0}) not in ('date', 'timestamp_ntz')"
                ~ " and regexp_like(cast({0} as string), ':.*[-+A-Z]') then unix_micros(cast({0} as timestamp))"
                ~ " else (cast({0} as timestamp_ntz) - " ~ spark_epoch ~ ") div " ~ microsecond ~ " end / 1e6)",
        },
        "utc_time": {
            "duckdb": "make_timestamp(cast(({0}) * 1e6 as bigint))",
            "spark": "(" ~ spark_epoch ~ " + " ~ microsecond ~ " * cast(round(({0}) * 1e6) as bigint))",
        },
        "try_date_seconds": {
            "duckdb": "(epoch_us(try_cast({0} as timestamp)) / 1e6)",
            "spark": "(unix_date(try_cast({0} as date)) * 864e2)",
        },
        "from_epoch_seconds": {
            "duckdb": "make_timestamp(cast(({0}) * 1e6 as bigint))",
            "spark": "timestamp_micros(cast(round(({0}) * 1e6) as bigint))",
        },
        "matches": {"duckdb": "regexp_matches({0}, {1})", "spark": "regexp_like({0}, {1})"},
        "raise": {"duckdb": "error({0})", "spark": "raise_error({0})"},
        "all_except": {"duckdb": "* exclude ({0})", "spark": "* except ({0})"},
        "whole_row": {"duckdb": "{0}", "spark": "struct({0}.*)"},
        "now": {"duckdb": "timezone('UTC', now())", "spark": "current_timestamp()"},
        "parquet_file": {"duckdb": "read_parquet({0})", "spark": "parquet.{1}"},
    }) }}
{% endmacro %}


{# A name, quoted so that it stays a name whatever it holds. #}
{% macro quote(name, engine=none) %}
    {% set mark = {"duckdb": '"', "spark": "`"}[engine or fraudsql.engine()] %}
    {{ return(mark ~ name | replace(mark, mark ~ mark) ~ mark) }}
{% endmacro %}


{# A text literal. Spark reads backslashes as escapes, and fills in ${variables}. #}
{% macro text(value, engine=none) %}
    {% set escapes = {
        "duckdb": [("'", "''")],
        "spark": [("\\", "\\\\"), ("'", "\\'"), ("${", "\\u0024{")],
    }[engine or fraudsql.engine()] %}
    {% set escaped = namespace(text=value | string) %}
    {% for character, escape in escapes %}
        {% set escaped.text = escaped.text.replace(character, escape) %}
    {% endfor %}
    {{ return("'" ~ escaped.text ~ "'") }}
{% endmacro %}


{# A double with all its digits. Without an exponent, both engines would read a decimal. #}
{% macro number(value) %}
    {% if value is none %} {{ return("cast(null as double)") }} {% endif %}
    {% set value = value | float %}
    {% set digits = value | string %}
    {% set digits = digits if "e" in digits else digits ~ "e0" %}
    {{ return("(" ~ digits ~ ")" if value < 0 else digits) }}
{% endmacro %}
