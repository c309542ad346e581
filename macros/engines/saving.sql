{% macro create_if_missing(relation, query) %}
    {% set format = {"duckdb": "", "spark": " using parquet"}[fraudsql.engine()] %}
    {% do fraudsql.run("create table if not exists " ~ relation ~ format ~ " as " ~ query) %}
{% endmacro %}


{# Runs statements so that all take effect or none does; without transactions, in their order. #}
{% macro run_together(statements) %}
    {% do fraudsql.primitive("run_together")(statements) %}
{% endmacro %}


{% macro duckdb__run_together(statements) %}
    {% do fraudsql.run((["begin"] + statements + ["commit"]) | join(";\n")) %}
{% endmacro %}


{% macro spark__run_together(statements) %}
    {% for statement in statements %} {% do fraudsql.run(statement) %} {% endfor %}
{% endmacro %}


{# The statements that let the engine's own shell score with the champion among these models. #}
{% macro publish_champion(saved_models, models) %}
    {{ return(fraudsql.primitive("publish_champion")(saved_models, models)) }}
{% endmacro %}


{% macro duckdb__publish_champion(saved_models, models) %}
    {% set champion = fraudsql.fetch_one(
        "select duckdb_sql, reads_history from " ~ models ~ " where is_champion"
    ) %}
    {% set history = saved_models.incorporate(path={"identifier": "history"}).include(database=false) %}
    {{ return([
        "create or replace macro " ~ saved_models.incorporate(path={"identifier": "fraudsql_score"})
        ~ "(fraudsql_table) as table "
        ~ fraudsql.reading_from(
            "query_table(fraudsql_table)", champion.duckdb_sql, history if champion.reads_history else none
        )
    ]) }}
{% endmacro %}


{# A Spark function can't take a table. The macro `score` and `fraudsql export` serve there. #}
{% macro spark__publish_champion(saved_models, models) %} {{ return([]) }} {% endmacro %}
