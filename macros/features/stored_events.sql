{# The columns of a history that a plan reads. #}
{% macro history_columns(plan, columns) %}
    {% set inputs = fraudsql.stored_inputs(columns) | map(attribute="stored_name") | select("in", plan.words) | list %}
    {{ return(
        ["time_seconds", "amount", "card", "merchant"] + ["currency"] * ("currency" in plan.words) + inputs
        + ["is_fraud"] + ["label_seconds"] * plan.has_reports
    ) }}
{% endmacro %}


{#
    The CTEs that lead to `events`: the new rows in `staged`, which has `names` for its columns, and
    the part of `fraudsql_history` that they can see. Each new row appears with `uses = 0`, to receive
    its features. It appears again with `uses = 1`, so that later rows count it, unless it is stored.
#}
{% macro new_and_stored_events(names, plan, columns) %}
    {% set kept = fraudsql.history_columns(plan, columns) %}
    {% set shared = kept | reject("in", ["is_fraud", "label_seconds"]) | list %}
    {% set facts = shared | select("in", fraudsql.fact_types()) | list %}
    {% set others = names | reject("in", shared) | list %}
    {% set keys = fraudsql._leading_keys(plan) %}
    {% set no_others = ", null" * others | length %}
    {% set ctes %}
stored as (
    select {{ kept | join(", ") }}
    from fraudsql_history
    where
        {{ "greatest(time_seconds, label_seconds)" if plan.has_reports else "time_seconds" }}
        >= (select min(time_seconds) - {{ fraudsql.number(fraudsql.reach_seconds(plan) + 1) }} from staged)
        and time_seconds <= (select max(time_seconds) from staged)
),

related as (
    select stored.*
    from stored
    {%- for key in keys %}
    left join (select distinct {{ plan.terms[key] }} as {{ key }} from staged) as new_{{ key }}s
        on {{ plan.terms[key] }} = {{ key }}
    {%- endfor %}
    where {{ keys | join(" is not null or ") }} is not null{{ " or is_fraud = 1" if plan.has_links }}
),

unstored as (
    select {{ shared | join(", ") }}
    from (
        select
            {{ shared | join(", ") }},
            fraudsql_is_new,
            row_number() over (partition by {{ facts | join(", ") }}, fraudsql_is_new order by {{ shared | join(", ") }}) as copy,
            sum(1 - fraudsql_is_new) over (partition by {{ facts | join(", ") }}) as stored_copies
        from (
            select {{ shared | join(", ") }}, 1 as fraudsql_is_new from staged
            union all
            select {{ shared | join(", ") }}, 0 from related
            where time_seconds >= (select min(time_seconds) from staged)
        ) as both_kinds
    ) as counted
    where fraudsql_is_new = 1 and copy > stored_copies
),

events as (
    select true as fraudsql_is_wanted, 0 as uses, 0 as frauds, {{ shared | join(", ") }}
        {%- for name in others %}, {{ fraudsql.quote(name, plan.engine) }}{% endfor %}
        {{- ", cast(null as double) as label_seconds" if plan.has_reports }}
    from staged
    union all
    select false, 1, 0, {{ shared | join(", ") }}{{ no_others }}{{ ", null" if plan.has_reports }}
    from unstored
    union all
    select false, 1, coalesce(is_fraud, 0), {{ shared | join(", ") }}{{ no_others }}{{ ", label_seconds" if plan.has_reports }}
    from related
)
    {% endset %}
    {{ return(ctes | trim) }}
{% endmacro %}


{# A stored row matters only if it shares one of these with a new row: each measure's first key. #}
{% macro _leading_keys(plan) %}
    {% set keys = [] %}
    {% for measure in plan.measures.values() %}
        {% do keys.append("key_" ~ measure["keys"][0]) %}
    {% endfor %}
    {{ return(keys | unique | list) }}
{% endmacro %}


{# How far back a new row can see. A link, or a measure of other measures, looks back from rows that lie back themselves. #}
{% macro reach_seconds(plan) %}
    {% set reaches = [] %}
    {% for measure in plan.measures.values() %}
        {% do reaches.append(measure.far / 1e6 + (30 * 86400 if measure.inner or measure.value == "links" else 0)) %}
    {% endfor %}
    {{ return(reaches | max) }}
{% endmacro %}
