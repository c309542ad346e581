{#
    A weighted sum of other detectors' evidence: of the supervised ones or, where none could be
    fitted, of the anomaly detectors. `members` gives the votes that each starts with.
#}
{% macro about_blend() %}
    {{ return({
        "options": {"members": fraudsql.blend_members(), "most_steps": 6, "least_gain": 0.003},
        "needs_labels": false,
        "has_folds": true,
    }) }}
{% endmacro %}


{% macro score_blend(detector, fold, engine) %}
    {% set rows = fraudsql._blend_rows(detector) %}
    {% set plans, terms = [], [fraudsql.number(rows[0].intercept)] %}
    {% for row in rows %}
        {% do plans.append(fraudsql.scoring_plan(row.detector, fold, engine)) %}
        {% do terms.append(fraudsql.number(row.weight) ~ " * " ~ plans[-1].evidence) %}
    {% endfor %}
    {{ return({
        "steps": fraudsql.merge_steps(plans),
        "value": fraudsql.add_up(terms),
        "fitted_rate": rows[0].fitted_rate,
    }) }}
{% endmacro %}


{% macro explain_blend(detector, engine) %}
    {% set rows = fraudsql._blend_rows(detector) %}
    {% set constants = [fraudsql.number(rows[0].intercept)] %}
    {% for row in rows if row.member_rate %}
        {% do constants.append(
            fraudsql.number(-row.weight) ~ " * " ~ fraudsql.logit(fraudsql.number(row.member_rate))
        ) %}
    {% endfor %}
    select
        row_key,
        feature,
        sum(share)
        + case when feature is null then {{ fraudsql.add_up(constants) }} else 0e0 end as share
    from
        (
            {%- for row in rows %}
                {{ "union all" if not loop.first }}
                select row_key, feature, {{ fraudsql.number(row.weight) }} * share as share
                from ({{ fraudsql.hook("explain", row.detector)(row.detector, engine) }}) as member
            {%- endfor %}
        ) as weighted
    group by row_key, feature
{% endmacro %}


{# The parameter rows, each with the detector that it weights. #}
{% macro _blend_rows(detector) %}
    {% set rows = fraudsql.fetch("select * from " ~ detector.parameters ~ " order by member") %}
    {% set members = fraudsql.members(detector) %}
    {% for row in rows %}
        {% do row.update(detector=members | selectattr("name", "eq", row.member) | first) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
