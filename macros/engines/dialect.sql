{#
    The SQL that engines spell differently, as functions from SQL text to SQL text:

        {% set sql = fraudsql.dialect() %}
        select {{ sql.element_at('bins', 3) }}

    The engine is an argument so that a model trained on one can be saved for the other.
#}
{% macro dialect(engine=none) %}
    {% set engine = engine or fraudsql.engine() %}
    {% if engine not in fraudsql.engines() %}
        {% do fraudsql.fail(
            "fraudsql runs on " ~ fraudsql.engines() | join(" and ") ~ ", not on " ~ engine
            ~ ". docs/spark.md lists what another engine must supply."
        ) %}
    {% endif %}
    {% set functions = {} %}
    {% for templates in [
        fraudsql._value_templates(),
        fraudsql._list_templates(),
        fraudsql._aggregate_templates(),
    ] %}
        {% for name, spellings in templates.items() %}
            {% do functions.update({name: spellings[engine].format}) %}
        {% endfor %}
    {% endfor %}
    {{ return(functions) }}
{% endmacro %}


{% macro engines() %} {{ return(["duckdb", "spark"]) }} {% endmacro %}


{# The engine's own version of a macro, such as duckdb__work_table. #}
{% macro primitive(name, engine=none) %}
    {{ return(fraudsql[(engine or fraudsql.engine()) ~ "__" ~ name]) }}
{% endmacro %}
