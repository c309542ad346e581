{# A relation with a user's file as typed columns, and the row number in fraudsql_row. #}
{% macro file_relation(path, view) %}
    {{ return(fraudsql.primitive("file_relation")(path, view)) }}
{% endmacro %}


{# Frees the memory that loaded files hold. #}
{% macro release_files() %} {% do fraudsql.primitive("release_files")() %} {% endmacro %}


{% macro duckdb__file_relation(path, view) %}
    {% set plugins = adapter.config.credentials.plugins or [] %}
    {% if "fraudsql" not in plugins | map(attribute="alias") %}
        {% do fraudsql.fail(
            "found no relation " ~ path ~ ". To read a file, add `plugins: [{module: "
            ~ "fraudsql.dbt_plugin, alias: fraudsql}]` to the profile."
        ) %}
    {% endif %}
    {% set options = {} %}
    {% for name in ["date_order", "decimal", "sheet", "encoding"] %}
        {% do options.update({name: fraudsql.setting(name)}) %}
    {% endfor %}
    {% set relation = api.Relation.create("fraudsql_files", "main", view) %}
    {% do adapter.store_relation("fraudsql", relation, [], path, "any", options) %}
    {{ return(relation) }}
{% endmacro %}


{% macro duckdb__release_files() %}
    {% do fraudsql.run("detach database if exists fraudsql_files") %}
{% endmacro %}


{% macro spark__file_relation(path, view) %}
    {% do fraudsql.fail(
        "found no relation " ~ path ~ ". On Spark, name a table or view, not a file."
    ) %}
{% endmacro %}


{% macro spark__release_files() %} {% endmacro %}
