{#
    What it takes to make these features of made_features(): their `formulas` over the `terms` and
    the `measures`, the user's `expressions` over those, and all the `words` that tell what they read.
#}
{% macro feature_plan(made, names) %}
    {% set plan = {"formulas": {}, "expressions": {}, "measures": {}, "terms": {}, "engine": made.engine} %}
    {% set wanted = names | list %}
    {% for name in names %}
        {% do wanted.extend(made.features[name].get("reads", [])) %}
    {% endfor %}
    {% for name, feature in made.features.items() if name in wanted %}
        {% if feature.expression %} {% do plan.expressions.update({name: feature.expression}) %}
        {% else %}
            {% do plan.formulas.update({name: fraudsql._formula(feature, made, plan.measures)}) %}
        {% endif %}
    {% endfor %}

    {% set texts = plan.formulas.values() | list %}
    {% for measure in plan.measures.values() %}
        {% do texts.extend([measure.value, "key_" ~ measure["keys"] | join(" key_"), "currency" * measure.is_by_currency]) %}
    {% endfor %}
    {% set words = modules.re.findall("\\w+", texts | join(" ")) %}
    {% do words.extend(["frauds", "key_card"]) if "links" in words %}
    {% for name, sql in made.terms.items() if sql and name in words %}
        {% do plan.terms.update({name: sql}) %}
    {% endfor %}
    {% do plan.update(
        has_links="links" in words,
        has_reports=made.has_label_times and "frauds" in words,
        words=words + modules.re.findall("\\w+", (plan.terms.values() | list + plan.expressions.values() | list) | join(" ")),
    ) %}
    {{ return(plan) }}
{% endmacro %}


{% macro _formula(feature, made, measures) %}
    {% set formula = fraudsql.name_measures(feature.formula, made, measures) %}
    {% set needs = (["moment"] * (formula != feature.formula) + feature.needs) | unique | list %}
    {% set value = formula if feature.kind == "category" else "cast(" ~ formula ~ " as double)" %}
    {{ return("case when {0} is not null then {1} end".format(needs | join(" is not null and "), value) if needs else value) }}
{% endmacro %}


{#
    A SELECT of the events that are `fraudsql_is_wanted`, with the plan's features in place of that
    column, `uses`, `frauds` and those `dropped`. terms.sql says what else an event has.
#}
{% macro select_made(events, plan, dropped=[]) %}
    {% set rows = fraudsql.with_steps(events, [plan.terms]) %}
    {% set rows = fraudsql.with_reports(rows, plan.engine) if plan.has_reports else rows %}
    {% set rows = fraudsql.with_links(rows, plan.engine) if plan.has_links else rows %}
    {% set steps = fraudsql.window_steps(plan.measures, plan.engine) + fraudsql.formula_steps(plan) %}
    {% set added = ["fraudsql_is_wanted", "uses", "frauds"] + ["links"] * plan.has_links + dropped + plan.terms | list + plan.measures | list %}
    {{ return("select {0}\nfrom {1}".format(
        fraudsql.dialect(plan.engine).all_except(added | join(", ")),
        fraudsql.with_steps("(select * from " ~ fraudsql.with_steps(rows, steps[:2]) ~ " where fraudsql_is_wanted) as wanted", steps[2:]),
    )) }}
{% endmacro %}


{# The steps that add a plan's features to rows that have its terms and measures. #}
{% macro formula_steps(plan) %}
    {% set steps = [] %}
    {% for features in [plan.formulas] + plan.expressions.items() | batch(1) | list %}
        {% do steps.append({}) %}
        {% for name, sql in dict(features).items() %}
            {% do steps[-1].update({fraudsql.quote(name, plan.engine): sql}) %}
        {% endfor %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# A SELECT of the `wanted` settled rows with the plan's features. Each row is an event, and sees the others. #}
{% macro select_with_features(rows, plan, columns, wanted="true") %}
    {% if not (plan.formulas or plan.expressions) %}
        {{ return("select * from " ~ rows) }}
    {% endif %}
    {% set inputs = {} %}
    {% for column in fraudsql.stored_inputs(columns) if column.stored_name in plan.words %}
        {% do inputs.update({column.stored_name: fraudsql.quote(column.staged_name)}) %}
    {% endfor %}
    {% set events = fraudsql.with_steps(rows, [dict(
        inputs, fraudsql_is_wanted=wanted, uses="1", frauds="case when is_fraud = 1 and not is_held_out then 1 else 0 end"
    )]) %}
    {{ return(fraudsql.select_made(events, plan, inputs | list + fraudsql.own_inputs(columns) | list)) }}
{% endmacro %}
