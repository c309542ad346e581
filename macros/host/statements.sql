{#
    The host is whatever runs the macros: dbt, through this folder, or the command line, through
    python/fraudsql/macros.py, which has a method for each of these macros that it needs.
#}
{% macro engine() %} {{ return(target.type) }} {% endmacro %}


{# Runs one statement at once. #}
{% macro run(statement) %} {% do adapter.add_query(statement, auto_begin=false) %} {% endmacro %}


{#
    A small result as a list of dicts; empty while there is nothing to ask. It reads the cursor
    itself, because run_query guesses each column's type again and turns doubles into decimals.

    Spark's thrift server sends a list or a record as JSON, but doesn't escape the texts in it.
    So no list or record that is fetched may hold a user's text.
#}
{% macro fetch(query) %}
    {% if not fraudsql.can_query() %} {{ return([]) }} {% endif %}
    {% set cursor = adapter.add_query(query, auto_begin=false)[1] %}
    {% set names = cursor.description | map(attribute=0) | list %}
    {% set rows = [] %}
    {% for row in cursor.fetchall() %} {% do rows.append(dict(zip(names, row))) %} {% endfor %}
    {% for column in cursor.description if column[1] | string in ["ARRAY_TYPE", "STRUCT_TYPE"] %}
        {% for row in rows if row[column[0]] is not none %}
            {% do row.update({column[0]: fromjson(row[column[0]])}) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# Opens a transaction, where the engine has them. In a hook, the model's own commit ends it. #}
{% macro begin() %} {% do adapter.add_query("select 1", auto_begin=true) %} {% endmacro %}


{# Stops the build on bad input. The command line shows just the text between the marks. #}
{% macro fail(message) %}
    {% do exceptions.raise_compiler_error("fraudsql: " ~ message ~ " [stopped]") %}
{% endmacro %}


{# A line of progress or advice for the user. #}
{% macro say(message) %}
    {% if fraudsql.has_rows() %} {% do log("fraudsql: " ~ message, info=true) %} {% endif %}
{% endmacro %}


{# False while dbt parses, and while it compiles fraudsql's models before the first build. #}
{% macro can_query() %}
    {{ return(execute and (
        flags.WHICH not in ["compile", "generate"]
        or model.package_name != "fraudsql"
        or model.resource_type == "sql_operation"
        or load_relation(fraudsql.model_relation("split_plan")) is not none
    )) }}
{% endmacro %}


{# Whether transactions are being read: not by `dbt compile`, `dbt docs` or `--empty`. #}
{% macro has_rows() %}
    {{ return(execute and flags.WHICH not in ["compile", "generate"] and not flags.EMPTY) }}
{% endmacro %}


{# Where the running model keeps its work tables, on an engine without temporary ones. #}
{% macro work_place() %}
    {{ return({
        "schema": this.schema if this else target.schema,
        "prefix": "work_" ~ (this.identifier if this else "operation") ~ "__",
    }) }}
{% endmacro %}
