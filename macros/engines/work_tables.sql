{#
    Stores a query's rows until the running model is built, and returns the table's name.
    A name can be used again, but not by a query that reads the table it replaces.
#}
{% macro work_table(name, query) %}
    {{ return(fraudsql.primitive("work_table")(name, query)) }}
{% endmacro %}


{% macro drop_work_tables() %} {% do fraudsql.primitive("drop_work_tables")() %} {% endmacro %}


{% macro duckdb__work_table(name, query) %}
    {% do fraudsql.run("create or replace temporary table work_" ~ name ~ " as " ~ query) %}
    {{ return("work_" ~ name) }}
{% endmacro %}


{# Temporary tables end with the model's connection. #}
{% macro duckdb__drop_work_tables() %} {% endmacro %}


{# A real table, because a cached view keeps its plan, which would grow with every round. #}
{% macro spark__work_table(name, query) %}
    {% set place = fraudsql.work_place() %}
    {% set table = place.schema ~ "." ~ place.prefix ~ name %}
    {% do fraudsql.store_table(table, query) %}
    {{ return(table) }}
{% endmacro %}


{% macro spark__drop_work_tables() %}
    {% set place = fraudsql.work_place() %}
    {% for table in fraudsql.fetch("show tables in " ~ place.schema ~ " like '" ~ place.prefix ~ "*'") %}
        {% do fraudsql.run("drop table " ~ place.schema ~ "." ~ table.tableName) %}
    {% endfor %}
{% endmacro %}


{#
    Spark copies a CTE into each use, so a chain of CTEs that each read the last one twice doubles
    its plan with every link.
#}
{% macro runs_each_cte_once() %} {{ return(fraudsql.engine() == "duckdb") }} {% endmacro %}


{#
    How many such links a statement should hold. DuckDB picks better join sides within one
    statement. Spark takes longer over the copies than over a statement for each link.
#}
{% macro longest_cte_chain() %}
    {{ return(100 if fraudsql.runs_each_cte_once() else 1) }}
{% endmacro %}
