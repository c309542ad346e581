{# An empty table. `types` maps each column to text, double, bigint, int, boolean or timestamp. #}
{% macro create_table(relation, types) %}
    {% set columns = [] %}
    {% for name, type in types.items() %}
        {% do columns.append(name ~ " " ~ ("string" if type == "text" else type)) %}
    {% endfor %}
    {% do fraudsql.run("create table if not exists {0} ({1}){2}".format(
        relation, columns | join(", "), {"duckdb": "", "spark": " using parquet"}[fraudsql.engine()]
    )) %}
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


{# Lets the engine's own shell call a SELECT over `fraudsql_table` as a function of that table. #}
{% macro create_table_function(name, query) %}
    {% do fraudsql.primitive("create_table_function")(name, query) %}
{% endmacro %}


{% macro duckdb__create_table_function(name, query) %}
    {% do fraudsql.run(
        "create or replace macro " ~ name ~ "(given_table) as table"
        ~ " with fraudsql_table as (select * from query_table(given_table)) select * from (" ~ query ~ ")"
    ) %}
{% endmacro %}


{# A Spark function can't take a table. The macro `score` and `fraudsql export` serve there. #}
{% macro spark__create_table_function(name, query) %} {% endmacro %}


{% macro can_roll_back() %}
    {{ return({"duckdb": true, "spark": false}[fraudsql.engine()]) }}
{% endmacro %}


{# Deletes the rows that meet a condition. #}
{% macro delete_rows(relation, condition) %}
    {% do fraudsql.primitive("delete_rows")(relation, condition) %}
{% endmacro %}


{% macro duckdb__delete_rows(relation, condition) %}
    {% do fraudsql.run("delete from " ~ relation ~ " where " ~ condition) %}
{% endmacro %}


{# Parquet tables have no DELETE. The old table goes only once its copy has taken its name. #}
{% macro spark__delete_rows(relation, condition) %}
    {% set name = relation | replace("`", "") %}
    {% do fraudsql.store_table(name ~ "__kept", "select * from " ~ relation ~ " where not coalesce(" ~ condition ~ ", false)") %}
    {% for statement in [
        "drop table if exists {0}__old",
        "alter table {0} rename to {0}__old",
        "alter table {0}__kept rename to {0}",
        "drop table {0}__old",
    ] %}
        {% do fraudsql.run(statement.format(name)) %}
    {% endfor %}
{% endmacro %}
