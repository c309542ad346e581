{# The columns of a relation, each with a name and one of the types that fraudsql tells apart. #}
{% macro typed_columns(relation) %}
    {% set types = {
        "integer": "u?(tiny|small|big|huge)?int(eger)?$",
        "number": "(double|float|real|decimal\\(.*\\))$",
        "boolean": "boolean$",
        "timestamp": "(date|timestamp[a-z_ ]*)$",
        "text": "(varchar|string|uuid|(enum|char|varchar)\\(.*\\))$",
    } %}
    {% set columns = [] %}
    {% for row in fraudsql.fetch("describe select * from " ~ relation) %}
        {% set name, engine_type = (row.values() | list)[:2] %}
        {% set column = {"name": name, "type": "other"} %}
        {% for type, pattern in types.items() if modules.re.match(pattern, engine_type | lower) %}
            {% do column.update(type=type) %}
        {% endfor %}
        {% do columns.append(column) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro store_table(relation, query) %}
    {% do fraudsql.primitive("store_table")(relation, query) %}
{% endmacro %}


{% macro duckdb__store_table(relation, query) %}
    {% do fraudsql.run("create or replace table " ~ relation ~ " as " ~ query) %}
{% endmacro %}


{% macro spark__store_table(relation, query) %}
    {% do fraudsql.run("drop table if exists " ~ relation) %}
    {% do fraudsql.run("create table " ~ relation ~ " using parquet as " ~ query) %}
{% endmacro %}


{# Gives a new table the name of the one that it replaces. #}
{% macro swap_table(new, old) %} {% do fraudsql.primitive("swap_table")(new, old) %} {% endmacro %}


{% macro duckdb__swap_table(new, old) %}
    {% do fraudsql.run(
        "begin; drop table if exists " ~ old ~ "; alter table " ~ new ~ " rename to "
        ~ fraudsql.quote(old.identifier) ~ "; commit"
    ) %}
{% endmacro %}


{% macro spark__swap_table(new, old) %}
    {% do fraudsql.run("drop table if exists " ~ old) %}
    {% do fraudsql.run("alter table " ~ new ~ " rename to " ~ old) %}
{% endmacro %}
