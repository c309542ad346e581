{# Runs one statement at once, outside any transaction. #}
{% macro run(statement) %} {% do adapter.add_query(statement, auto_begin=false) %} {% endmacro %}


{#
    A small result as a list of dicts; empty while dbt parses. It reads the cursor itself, because
    run_query guesses each column's type again and turns doubles into decimals.
#}
{% macro fetch(query) %}
    {% if not execute %} {{ return([]) }} {% endif %}
    {% set cursor = adapter.add_query(query, auto_begin=false)[1] %}
    {% set names = cursor.description | map(attribute=0) | list %}
    {% set rows = [] %}
    {% for row in cursor.fetchall() %} {% do rows.append(dict(zip(names, row))) %} {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro fetch_one(query) %} {{ return((fraudsql.fetch(query) or [{}])[0]) }} {% endmacro %}


{# Stops the build on bad input. The command line shows just the text between the marks. #}
{% macro fail(message) %}
    {% do exceptions.raise_compiler_error("fraudsql: " ~ message ~ " [stopped]") %}
{% endmacro %}


{# A line of progress or advice for the user. #}
{% macro say(message) %}
    {% if execute %} {% do log("fraudsql: " ~ message, info=true) %} {% endif %}
{% endmacro %}


{# What every materialization ends with: it drops its work tables, and tells dbt what it built. #}
{% macro finish(relation, message="OK") %}
    {% do fraudsql.drop_work_tables() %}
    {% do store_raw_result("main", message=message, code="OK", rows_affected=-1) %}
    {{ return({"relations": [relation]}) }}
{% endmacro %}
