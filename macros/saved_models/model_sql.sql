{#
    A fitted detector as one SELECT over `fraudsql_input`, and the input columns that it reads.
    It stages and encodes with the macros that training used, and passes the input's columns on.
    If it has history features, it also reads `fraudsql_history`.
#}
{% macro model_sql(detector, thresholds, columns, features, encodings, engine) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set plan = fraudsql.scoring_plan(detector, 0, engine) %}
    {% set scored = fraudsql.with_steps("features", plan.steps) %}
    {% set mentioned = set(modules.re.findall("\\bf_\\w+", scored ~ " " ~ plan.score)) or [] %}
    {% set used = features | selectattr("feature", "in", mentioned) | list %}

    {% set names = used | map(attribute="staged_name") | list %}
    {% set inputs = used | map(attribute="input") | list %}
    {% set history = fraudsql.history_features(columns) | selectattr("name", "in", names) | list %}
    {% set history_roles = history | sum("roles", []) %}
    {% set keys = ["card", "merchant"] | select("in", history_roles) | list %}
    {% if history %}
        {% do names.extend(fraudsql.fact_types() if keys else ["time_seconds"]) %}
        {% do inputs.extend(fraudsql.fact_columns(columns) | map(attribute="name") if keys else []) %}
    {% endif %}

    {% set values, carried, sizes = {}, [], [] %}
    {% for name, value in fraudsql.staged_values(columns, engine).items() if name in names %}
        {% do values.update({name: value}) %}
    {% endfor %}
    {% do values.update(fraudsql_source_row=sql.whole_row("fraudsql_input")) %}
    {% for name in values %} {% do carried.append(fraudsql.quote(name, engine)) %} {% endfor %}
    {% for feature in used if feature.kind == "number" %}
        {% do sizes.append("abs(" ~ feature.feature ~ ")") %}
    {% endfor %}

    {% set query -%}
with
staged as (
    select
        {{ fraudsql.select_list(values, engine) }}
    from fraudsql_input
),
{%- if keys %}

{{ fraudsql.new_and_stored_events(values | list, keys, engine) }},
{%- endif %}
{%- if history %}

with_history as (
    {{ fraudsql.select_with_history("events" if keys else "staged", carried, history, engine) }}
    {{ "where fraudsql_is_new" if keys }}
),
{%- endif %}
{%- if used | selectattr("kind", "eq", "rate") | list %}

encodings as (
    {%- for feature in used if feature.kind == "rate" %}
    {{ "union all " if not loop.first }}{{ encodings[feature.staged_name] }}
    {%- endfor %}
),
{%- endif %}

features as ({{ fraudsql.select_features(
    "with_history" if history else "staged", ["staged.fraudsql_source_row"], used, "encodings", engine=engine
) }}),

scored as (
    select
        *,
        case
            when greatest(0, 0, {{ sizes | join(", ") or 0 }}) > {{ fraudsql.number(fraudsql.largest_number()) }}
            then {{ sql.raise("'fraudsql: a row holds a value that is not a finite number.'") }}
            else {{ plan.score }}
        end as score
    from {{ scored }}
),

decided as (
    {{ fraudsql.flagging_select(thresholds.threshold, thresholds.get("block_threshold")) }}
)

select score, is_flagged, decision, fraudsql_source_row.* from decided
    {%- endset %}
    {{ return({"sql": query, "inputs": inputs, "features": used, "reads_history": keys != []}) }}
{% endmacro %}


{# The only line of a saved SELECT that a new threshold changes. #}
{% macro flagging_select(threshold, block_threshold) %}
    {{ return("select *, score > {0} as is_flagged, {1} as decision from scored".format(
        fraudsql.number(threshold), fraudsql.decision(threshold, block_threshold)
    )) }}
{% endmacro %}


{% macro decision(threshold, block_threshold) %}
    {{ return("case when score <= {0} then 'allow'{1} else 'review' end".format(
        fraudsql.number(threshold),
        "" if block_threshold is none else " when score > " ~ fraudsql.number(block_threshold) ~ " then 'block'",
    )) }}
{% endmacro %}


{# What takes the place of a saved SELECT's last line to explain its alerts, by fraudsql_row. #}
{% macro alert_reasons_sql(detector, features, used) %}
    {% set values = {"row_key": "fraudsql_source_row.fraudsql_row"} %}
    {% for feature in features %}
        {% do values.update({feature.feature: feature.feature if feature in used else fraudsql.number(none)}) %}
    {% endfor %}
    {{ return(", explained_rows as (select " ~ fraudsql.select_list(values)
        ~ " from decided where is_flagged)\n" ~ fraudsql.reasons_sql(detector)) }}
{% endmacro %}


{# A SELECT of each encoded category's levels, by its name. All detectors share this long text. #}
{% macro saved_encodings(features, engine) %}
    {% set selects = {} %}
    {% for feature in features if feature.kind == "rate" %}
        {% set levels = fraudsql.fetch(
            "select level, value from " ~ ref("fraudsql", "category_encodings") ~ " where part = 0"
            ~ " and staged_name = " ~ fraudsql.text(feature.staged_name) ~ " order by level"
        ) %}
        {% do selects.update({feature.staged_name: "select {0} as staged_name, 0 as part, * from ({1}) as levels".format(
            fraudsql.text(feature.staged_name, engine),
            fraudsql.rows_to_select(levels, {"level": "text", "value": "double"}, engine),
        )}) %}
    {% endfor %}
    {{ return(selects) }}
{% endmacro %}


{# A saved SELECT, made to read a relation of new rows and, if one is given, a history. #}
{% macro reading_from(relation, model_sql, history=none) %}
    {{ return("with\nfraudsql_input as (select * from " ~ relation ~ "),"
        ~ ("\nfraudsql_history as (select * from " ~ history ~ ")," if history else "")
        ~ model_sql["with" | length:]) }}
{% endmacro %}


{# The input columns that say when, how much, with which card and where. #}
{% macro fact_columns(columns) %}
    {{ return(columns | selectattr("role", "in", ["time", "amount", "card", "merchant"]) | list) }}
{% endmacro %}
