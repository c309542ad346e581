{# Why the engine can't plan a SELECT, or none. Jinja can't catch an error, so the engine does. #}
{% macro query_error(query) %} {{ return(fraudsql.primitive("query_error")(query)) }} {% endmacro %}


{% macro duckdb__query_error(query) %}
    {{ return(fraudsql.fetch_one(
        "select json_serialize_plan(" ~ fraudsql.text(query) ~ ") ->> 'error_message' as error"
    ).error) }}
{% endmacro %}


{# EXPLAIN returns the errors of analysis as rows. Only a script can catch those of the parser. #}
{% macro spark__query_error(query) %}
    {% set script = "begin begin declare exit handler for sqlexception select false as parses;"
        ~ " execute immediate " ~ fraudsql.text("explain " ~ query) ~ "; select true as parses; end; end" %}
    {% if not fraudsql.fetch_one(script).parses %} {{ return("syntax error") }} {% endif %}
    {% set lines = fraudsql.fetch("explain " ~ query) | map(attribute="plan") | list %}
    {{ return(lines[1].split(" SQLSTATE")[0] if lines[0].startswith("Error") else none) }}
{% endmacro %}
