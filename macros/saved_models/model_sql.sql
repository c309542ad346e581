{#
    A fitted detector as one SELECT over `fraudsql_input`, and the input columns that it reads.
    It stages and encodes with the macros that training used, and passes the input's columns on.
#}
{% macro model_sql(detector, threshold, columns, features, engine) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set plan = fraudsql.scoring_plan(detector, 0, engine) %}
    {% set scored = fraudsql.with_steps("features", plan.steps) %}
    {% set mentioned = set(modules.re.findall("\\bf_\\w+", scored ~ " " ~ plan.score)) or [] %}
    {% set used = features | selectattr("feature", "in", mentioned) | list %}

    {% set staged_values = fraudsql.staged_values(columns, engine) %}
    {% set values, sizes = {}, [] %}
    {% for feature in used %}
        {% do values.update({feature.staged_name: staged_values[feature.staged_name]}) %}
        {% if feature.kind == "number" %}
            {% do sizes.append("abs(" ~ feature.feature ~ ")") %}
        {% endif %}
    {% endfor %}
    {% do values.update(fraudsql_source_row=sql.whole_row("fraudsql_input")) %}

    {% set query -%}
with
staged as (
    select
        {{ fraudsql.select_list(values, engine) }}
    from fraudsql_input
),
{%- if used | selectattr("kind", "eq", "rate") | list %}

encodings as (
    {{ fraudsql._saved_encodings(used, engine) }}
),
{%- endif %}

features as ({{ fraudsql.select_features(
    "staged", ["staged.fraudsql_source_row"], used, "encodings", engine=engine
) }}),

scored as (
    select
        fraudsql_source_row,
        case
            when greatest(0, 0, {{ sizes | join(", ") or 0 }}) > {{ fraudsql.number(fraudsql.largest_number()) }}
            then {{ sql.raise("'fraudsql: a row holds a value that is not a finite number.'") }}
            else {{ plan.score }}
        end as score
    from {{ scored }}
)

{{ fraudsql.flagging_select(threshold) }}
    {%- endset %}
    {{ return({"sql": query, "inputs": used | map(attribute="input") | unique(true) | list}) }}
{% endmacro %}


{# The last line of a saved SELECT, and the only one that a new threshold changes. #}
{% macro flagging_select(threshold) %}
    {{ return("select score, score > " ~ fraudsql.number(threshold)
        ~ " as is_flagged, fraudsql_source_row.* from scored") }}
{% endmacro %}


{% macro _saved_encodings(features, engine) %}
    {% set names = features | selectattr("kind", "eq", "rate") | map(attribute="staged_name") | list %}
    {% set encodings = fraudsql.fetch(
        "select * from " ~ ref("fraudsql", "category_encodings")
        ~ " where part = 0 order by staged_name, level"
    ) %}
    {{ return(fraudsql.rows_to_select(
        encodings | selectattr("staged_name", "in", names) | list,
        {"staged_name": "text", "part": "int", "level": "text", "value": "double"},
        engine,
    )) }}
{% endmacro %}


{# A saved SELECT, made to read a relation. #}
{% macro reading_from(relation, model_sql) %}
    {{ return("with\nfraudsql_input as (select * from " ~ relation ~ ")," ~ model_sql["with" | length:]) }}
{% endmacro %}
