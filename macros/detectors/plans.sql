{#
    A detector's plan, with `score` added: the plan's value or, where that is a logit, the
    probability of fraud in real traffic. `evidence` is the value, less any logit of its fitted rate.
#}
{% macro scoring_plan(detector, fold=0, engine=none) %}
    {% set plan = fraudsql.hook("score", detector)(
        detector, fold if detector.has_folds else 0, engine or fraudsql.engine()
    ) %}
    {# The value is a step of its own, so a blend and its member compute it once between them. #}
    {% set value = detector.name ~ "_value" %}
    {% do plan.update(steps=(plan.steps or []) + [{value: plan.value}], value=value, score=value, evidence=value) %}
    {% if plan.fitted_rate %}
        {% set correction = fraudsql.rate_correction(plan.fitted_rate) %}
        {% do plan.update(
            score=fraudsql.sigmoid(value ~ " + " ~ correction),
            evidence="(" ~ value ~ " - " ~ fraudsql.logit(fraudsql.number(plan.fitted_rate)) ~ ")",
        ) %}
    {% endif %}
    {{ return(plan) }}
{% endmacro %}


{# What moves a logit from the rate that it was fitted at to the real one. #}
{% macro rate_correction(fitted_rate) %}
    {% set real_rate = fraudsql.dataset().fraud_rate %}
    {{ return("ln(" ~ fraudsql.number(
        real_rate / (1 - real_rate) * (1 - fitted_rate) / fitted_rate
    ) ~ ")") }}
{% endmacro %}


{# The steps of several plans, side by side. #}
{% macro merge_steps(plans) %}
    {% set steps = [] %}
    {% for plan in plans %}
        {% for step in plan.steps %}
            {% if loop.index > steps | length %} {% do steps.append({}) %} {% endif %}
            {% do steps[loop.index0].update(step) %}
        {% endfor %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# An explanation from {feature: SQL of its share}, and the SQL of the baseline. #}
{% macro explain_shares(steps, shares, baseline, engine=none) %}
    {% set values = {"baseline": "cast(" ~ baseline ~ " as double)"} %}
    {% for feature, share in shares.items() %}
        {% do values.update({feature: "cast(" ~ share ~ " as double)"}) %}
    {% endfor %}
    select row_key, nullif(feature, 'baseline') as feature, share
    from
        (
            select row_key, {{ fraudsql.select_list(values, engine) }}
            from {{ fraudsql.with_steps("explained_rows", steps) }}
        )
        unpivot (share for feature in ({{ values | join(", ") }}))
{% endmacro %}


{# The share of fraud that a detector's logit assumes, or none if its value is no logit. #}
{% macro fitted_rate(detector) %}
    {{ return(fraudsql.fetch_one(
        "select * from " ~ detector.parameters ~ (" where fold = 0" if detector.has_folds) ~ " limit 1"
    ).get("fitted_rate")) }}
{% endmacro %}
