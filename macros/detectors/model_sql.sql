{#
    A fitted detector as one SELECT over `fraudsql_input` and, for history features, `fraudsql_history`.
    It returns `score`, the features, and the whole input row as `fraudsql_source_row`. Rows are
    staged by the macros and models that training used.
#}
{% macro model_sql(detector, columns, features, encodings, engine) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set plan = fraudsql.scoring_plan(detector, 0, engine) %}
    {% set scored = fraudsql.with_steps("features", plan.steps) %}
    {% set used = fraudsql.features_in(scored, features) %}
    {% set history = fraudsql.history_features(columns)
        | selectattr("name", "in", used | map(attribute="staged_name") | list) | list %}
    {% set keys = ["card", "merchant"] | select("in", history | map(attribute="roles") | sum(start=[])) | list %}

    {% set inputs = fraudsql._inputs_of(used, columns, keys) %}
    {% set values = fraudsql.facts(inputs, engine) %}
    {% for column in inputs if column.use %}
        {% do values.update({column.staged_name: fraudsql.staged_value(column, engine)}) %}
    {% endfor %}
    {% do values.update(fraudsql_source_row=sql.whole_row("fraudsql_input")) %}

    {% set sizes = [] %}
    {% for feature in used if feature.kind == "number" %}
        {% do sizes.append("abs(" ~ feature.feature ~ ")") %}
    {% endfor %}

    {# The features that rules can read, in real units. A struct can't be empty. #}
    {% set offered = [] %}
    {% for name in used | map(attribute="staged_name") | unique if name not in columns | map(attribute="staged_name") %}
        {% do offered.append(sql.field(name, "staged." ~ name)) %}
    {% endfor %}
    {% set offered = sql.record(offered | join(", ") or sql.field("amount", "staged.amount")) ~ " as fraudsql_features" %}

    {% set query -%}
with
staged as (
    select
        {{ fraudsql.select_list(values, engine) }}
    from fraudsql_input
),
{%- if keys %}

{{ fraudsql.new_and_stored_events(values | list, keys, history[0].by_currency, fraudsql.reads_label_times(history, columns), engine) }},
{%- endif %}

with_row_features as ({{ fraudsql.model_on("row_features", {"split_rows": "events" if keys else "staged"}) }}),

transactions as (
    select
        *
        {%- for feature in history %},
        {{ fraudsql.history_value(feature) }} as {{ feature.name }}
        {%- endfor %}
    from {{ fraudsql.with_steps(fraudsql.with_reports("with_row_features", history, columns, engine) if keys else "with_row_features", fraudsql.history_steps(history, engine)) }}
    {{ "where fraudsql_is_new" if keys }}
),
{%- if fraudsql.encoded_features(used) %}

encodings as (
    {%- for feature in fraudsql.encoded_features(used) %}
    {{ "union all " if not loop.first }}{{ encodings[feature.staged_name] }}
    {%- endfor %}
),
{%- endif %}

features as ({{ fraudsql.select_features(
    "transactions", ["staged.fraudsql_source_row", offered], used, "encodings", engine=engine
) }})

select
    *,
    case
        when greatest(0, 0, {{ sizes | join(", ") or 0 }}) > {{ fraudsql.number(fraudsql.largest_number()) }}
        then {{ sql.raise("'fraudsql: a row holds a value that is not a finite number.'") }}
        else {{ plan.score }}
    end as score
from {{ scored }}
    {%- endset %}
    {{ return({"sql": query, "inputs": inputs, "features": used, "reads_history": keys != []}) }}
{% endmacro %}


{# The source's columns that these features are made from. With history `keys`, those are all the facts too. #}
{% macro _inputs_of(features, columns, keys) %}
    {% set names = features | map(attribute="input") | list %}
    {% set roles = (["currency"] if features | selectattr("is_by_currency") | list else [])
        + (["time"] if columns | selectattr("name", "in", names) | selectattr("until") | list else [])
        + (fraudsql.fact_columns(columns) | map(attribute="role") | list if keys else []) %}
    {% for name, needs, _ in fraudsql.row_features() if name in features | map(attribute="staged_name") %}
        {% do roles.extend(needs) %}
    {% endfor %}
    {% for role, column in fraudsql.by_role(columns).items() if role in roles or column.name in names %}
        {% do names.extend(column.get("parts", [column]) | map(attribute="name")) %}
    {% endfor %}
    {{ return(columns | selectattr("name", "in", names) | list) }}
{% endmacro %}


{# The features whose columns a piece of SQL reads. #}
{% macro features_in(sql, features) %}
    {{ return(features | selectattr("feature", "in", set(modules.re.findall("\\bf_\\w+", sql)) or []) | list) }}
{% endmacro %}


{# A SELECT of the reasons for the alerts in `decided`: the saved SELECT's rows, with is_flagged. #}
{% macro alert_reasons_sql(detector, features, used) %}
    {% set values = {"row_key": "fraudsql_source_row.fraudsql_row"} %}
    {% for feature in features %}
        {% do values.update({feature.feature: feature.feature if feature in used else fraudsql.number(none)}) %}
    {% endfor %}
    {{ return("with explained_rows as (select " ~ fraudsql.select_list(values)
        ~ " from decided where is_flagged)\n" ~ fraudsql.reasons_sql(detector)) }}
{% endmacro %}


{# A SELECT of each encoded category's levels, by its name. All detectors share this long text. #}
{% macro saved_encodings(features, engine) %}
    {% set selects = {} %}
    {% for feature in fraudsql.encoded_features(features) %}
        {% set levels = fraudsql.fetch(
            "select level, value from " ~ fraudsql.local_ref("category_encodings") ~ " where part = 0"
            ~ " and staged_name = " ~ fraudsql.text(feature.staged_name) ~ " order by level"
        ) %}
        {% do selects.update({feature.staged_name: "select {0} as staged_name, 0 as part, * from ({1}) as levels".format(
            fraudsql.text(feature.staged_name, engine),
            fraudsql.rows_to_select(levels, {"level": "text", "value": "double"}, engine),
        )}) %}
    {% endfor %}
    {{ return(selects) }}
{% endmacro %}
