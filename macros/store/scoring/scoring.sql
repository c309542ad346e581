{#
    The CTEs that lead to `decided`: the saved SELECT on a relation, with the policy's is_flagged
    and decision, before any rule. `history` is a relation of earlier rows; by default that of the model's version.
#}
{% macro decided_ctes(model, relation, history=none, engine=none) %}
    {% set history = history or fraudsql.live("version_history") ~ " where history_key = " ~ fraudsql.text(model.history_key) %}
    {% set saved = fraudsql.saved_text(model, (engine or fraudsql.engine()) ~ "_sql") %}
    {% for feature in (fraudsql.saved_features(model) if not saved else []) if feature.only_on %}
        {% do fraudsql.fail("the feature " ~ feature.name ~ " is written in the SQL of " ~ feature.only_on ~ ", and can't be translated for "
            ~ (engine or fraudsql.engine()) ~ ". docs/features-and-rules.md lists what can.") %}
    {% endfor %}
    {% set query -%}
with
fraudsql_input as (select * from {{ relation }}),
{%- if model.reads_history %}
fraudsql_history as (select * from {{ history }}),
{%- endif %}

fraudsql_scored as (
{{ saved }}
),

decided as (
    select
        *,
        score > {{ fraudsql.number(model.threshold) }} as is_flagged,
        {{ fraudsql.decision("score", model) }} as decision
    from fraudsql_scored
)
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{#
    A SELECT of score, is_flagged, decision, `rule` while there are rules, and the relation's own
    columns. With an `engine` it is an export, which reads nothing of the store.
#}
{% macro scoring_select(model, relation, history=none, engine=none) %}
    {% set ctes = fraudsql.decided_ctes(model, relation, history, engine) %}
    {% if not model.rules %}
        {{ return(ctes ~ "\n\nselect score, is_flagged, decision, fraudsql_source_row.* from decided") }}
    {% endif %}
    {% do fraudsql.require_rules_can_run(model) %}
    {% set query -%}
{{ ctes }}

select
    fraudsql_score as score,
    fraudsql_decision <> 'allow' as is_flagged,
    fraudsql_decision as decision,
    fraudsql_rule as rule,
    fraudsql_source_row.*
from (
{{ fraudsql.ruled_select(model, {"fraudsql_source_row": "fraudsql_source_row"}, engine, engine is not none) }}
) as ruled
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{# A SELECT of the reasons for a relation's alerts, by its column fraudsql_row. #}
{% macro reasons_select(model, relation, history=none) %}
    {{ return(fraudsql.decided_ctes(model, relation, history or fraudsql.history_for(model, relation))
        ~ " select * from (" ~ fraudsql.saved_text(model, "reasons_sql") ~ ") as reasons") }}
{% endmacro %}


{# `fraudsql_score(table)`, with the champion of the active version. #}
{% macro create_score_function() %}
    {% if fraudsql.active_version().version %}
        {% do fraudsql.create_table_function(
            fraudsql.live("store_format").rpartition(".")[0] ~ ".fraudsql_score",
            fraudsql.scoring_select(fraudsql.saved_model(), "fraudsql_table"),
        ) %}
    {% endif %}
{% endmacro %}
