{#
    A fitted detector as one SELECT over `fraudsql_input` and, for history features, `fraudsql_history`.
    It returns `score`, the features, what rules may read as `fraudsql_features`, and the whole input
    row as `fraudsql_source_row`. Rows are staged by the macros and models that training used.

    `shared` is what shared_sql() gives. There is no `sql` if a feature can't run on the engine.
#}
{% macro model_sql(detector, columns, features, shared, engine) %}
    {% set sql, made = fraudsql.dialect(engine), shared.made %}
    {% set scoring = fraudsql.scoring_plan(detector, 0, engine) %}
    {% set scored = fraudsql.with_steps("features", scoring.steps) %}
    {% set used = fraudsql.features_in(scored, features) %}
    {% set read = used | map(attribute="staged_name") | list + used | map(attribute="encoded_by") | select | list %}

    {# A model that reads the history anyway gives rules the named features too. #}
    {% set names = read | select("in", made.features) | list %}
    {% set plan = fraudsql.feature_plan(made, names) %}
    {% if plan.measures %}
        {% set plan = fraudsql.feature_plan(made, names + shared.for_rules) %}
    {% endif %}

    {% set inputs = fraudsql._inputs_of(read, plan, columns) %}
    {% set values = fraudsql.facts(inputs, engine) %}
    {% for column in inputs if column.use %}
        {% do values.update({column.staged_name: fraudsql.staged_value(column, engine)}) %}
    {% endfor %}
    {% for column in fraudsql.stored_inputs(inputs) if column.stored_name in plan.words %}
        {% do values.update({column.stored_name: values[column.staged_name]}) %}
    {% endfor %}
    {% for name, value in fraudsql.own_inputs(columns, engine).items() if name in plan.words %}
        {% do values.update({name: value}) %}
    {% endfor %}
    {% do values.update(fraudsql_source_row=sql.whole_row("fraudsql_input")) %}

    {% set sizes = [] %}
    {% for feature in used if feature.kind == "number" %}
        {% do sizes.append("abs(" ~ feature.feature ~ ")") %}
    {% endfor %}

    {# A struct can't be empty. #}
    {% set offered = [] %}
    {% for name in (["Hour", "log_amount", "is_refund"] | select("in", read) | list + plan.formulas | list + plan.expressions | list) or ["amount"] %}
        {% do offered.append(sql.field(name, "staged." ~ fraudsql.quote(name, engine))) %}
    {% endfor %}

    {% set query -%}
with
staged as (
    select
        {{ fraudsql.select_list(values, engine) }}
    from fraudsql_input
),

{% if plan.measures -%}
{{ fraudsql.new_and_stored_events(values | list, plan, columns) }},
{%- else -%}
events as (select *, true as fraudsql_is_wanted, 0 as uses, 0 as frauds from staged),
{%- endif %}

with_row_features as ({{ fraudsql.model_on("row_features", {"split_rows": "events"}) }}),

transactions as ({{ fraudsql.select_made("with_row_features", plan) }}),
{%- if fraudsql.encoded_features(used) %}

encodings as (
    {%- for feature in fraudsql.encoded_features(used) %}
    {{ "union all " if not loop.first }}{{ shared.encodings[feature.encoding] }}
    {%- endfor %}
),
{%- endif %}

features as ({{ fraudsql.select_features(
    "transactions", ["staged.fraudsql_source_row", sql.record(offered | join(", ")) ~ " as fraudsql_features"], used, "encodings", engine=engine
) }})

select
    *,
    case
        when greatest(0, 0, {{ sizes | join(", ") or 0 }}) > {{ fraudsql.number(fraudsql.largest_number()) }}
        then {{ sql.raise("'fraudsql: a row holds a value that is not a finite number.'") }}
        else {{ scoring.score }}
    end as score
from {{ scored }}
    {%- endset %}
    {{ return({
        "sql": none if used | selectattr("only_on") | rejectattr("only_on", "eq", engine) | list else query,
        "inputs": inputs,
        "features": used,
        "history_columns": fraudsql.history_columns(plan, columns) if plan.measures else [],
        "reach_seconds": fraudsql.reach_seconds(plan) if plan.measures else none,
        "plan": dict(plan, words=[], unportable=made.features.values() | selectattr("only_on") | map(attribute="name")
            | select("in", dict(plan.formulas, **plan.expressions)) | list),
    }) }}
{% endmacro %}


{# What the saved SELECTs of all detectors have in common on an engine. #}
{% macro shared_sql(columns, features, engine) %}
    {% set made = fraudsql.made_features(columns, engine) %}
    {% do fraudsql.add_known_frauds(made) %}
    {% set for_rules = [] %}
    {% for name, feature in made.features.items() if feature.is_named and feature.kind != "category"
        and feature.get("only_on") in [none, engine] %}
        {% do for_rules.append(name) %}
    {% endfor %}
    {{ return({"made": made, "for_rules": for_rules, "encodings": fraudsql.saved_encodings(features, engine)}) }}
{% endmacro %}


{# The source's columns behind these staged names and a plan. With history, those are all the facts too. #}
{% macro _inputs_of(staged_names, plan, columns) %}
    {% set words = staged_names + plan.words %}
    {% set roles = (["time", "amount", "card", "merchant", "currency"] if plan.measures else [])
        + ["card", "currency"] | select("in", words) | list
        + (["time"] if ["time_seconds", "Hour", "Minute", "Second", "Day"] | select("in", words) | list else [])
        + (["amount"] if ["log_amount", "is_refund"] | select("in", words) | list else []) %}
    {% set names = [] %}
    {% for column in columns if column.staged_name and column.staged_name in staged_names
        or column.use and fraudsql.stored_name(column) in plan.words or "fraudsql_given_" ~ column.position in plan.words
    %}
        {% do names.append(column.name) %}
        {% do roles.extend(["time"] if column.until else [column.role]) %}
    {% endfor %}
    {% for column in columns if column.role and column.role != "ignored" and column.role in roles %}
        {% do names.append(column.name) %}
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
            ~ " and staged_name = " ~ fraudsql.text(feature.encoding) ~ " order by level"
        ) %}
        {% do selects.update({feature.encoding: "select {0} as staged_name, 0 as part, * from ({1}) as levels".format(
            fraudsql.text(feature.encoding, engine),
            fraudsql.rows_to_select(levels, {"level": "text", "value": "double"}, engine),
        )}) %}
    {% endfor %}
    {{ return(selects) }}
{% endmacro %}
