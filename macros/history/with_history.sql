{#
    A SELECT of the `carried` columns and the history features, from a relation of events.

    An event has time_seconds, amount, card and merchant, and counts as `uses` transactions and
    `frauds` known frauds. Times and amounts are made whole numbers (microseconds, and mills or
    thousandths), so that a sum doesn't depend on the order of its terms or on where history starts.
#}
{% macro select_with_history(events, carried, features, engine=none) %}
    {% set mentioned = modules.re.findall("\\w+", features | join(" ", "formula")) %}
    {% set measures = {} %}
    {% for name, window in fraudsql.history_measures(engine).items() if name in mentioned %}
        {% do measures.update({name: window}) %}
    {% endfor %}
    {% set whole_numbers = {"moment": "cast(floor(time_seconds * 1e6 + 5e-1) as bigint)"} %}
    {% if "amount" in features | sum("roles", []) %}
        {# The cap keeps a card's running total within 64 bits. #}
        {% set size = "case when abs(amount) > 1e10 then 1e10 else abs(amount) end" %}
        {% do whole_numbers.update(mills="cast(floor(" ~ size ~ " * 1e3 + 5e-1) as bigint)") %}
    {% endif %}

    {% set totals = {"merchant_frauds_so_far": "sum(frauds) over (partition by merchant order by moment)"}
        if "frauds_since_authentic" in mentioned else {} %}

    {% set query %}
    select
        {{ carried | join(", ") }}
        {%- for feature in features %},
        case
            when {{ feature.roles | join(" is not null and ") | replace("time", "moment") }} is not null
            then cast({{ feature.formula }} as double)
        end as {{ feature.name }}
        {%- endfor %}
    from {{ fraudsql.with_steps(events, [whole_numbers, totals, measures]) }}
    {% endset %}
    {{ return(query | trim) }}
{% endmacro %}


{#
    The CTEs that lead to `events`: the new rows in `staged`, which has `names` for its columns, and
    the part of `fraudsql_history` that they can see. A new row first looks on, counting for nothing.
    It then counts too, unless a stored row with its time, amount, card and merchant already does.
#}
{% macro new_and_stored_events(names, keys, engine) %}
    {% set facts = fraudsql.fact_types() | list %}
    {% set others = names | reject("in", facts) | list %}
    {% set reach = (fraudsql.history_days() | last) * 86400 + fraudsql.label_delay_seconds() + 1 %}
    {% set fact_list = facts | join(", ") %}
    {% set ctes %}
stored as (
    select {{ fact_list }}, is_fraud
    from fraudsql_history
    where
        time_seconds >= (select min(time_seconds) - {{ fraudsql.number(reach) }} from staged)
        and time_seconds <= (select max(time_seconds) from staged)
),

related as (
    select stored.*
    from stored
    {%- for key in keys %}
    left join (select distinct {{ key }} from staged) as new_{{ key }}s
        on stored.{{ key }} = new_{{ key }}s.{{ key }}
    {%- endfor %}
    where {% for key in keys %}{{ " or " if not loop.first }}new_{{ key }}s.{{ key }} is not null{% endfor %}
),

events as (
    select true as fraudsql_is_new, 0 as uses, 0 as frauds, {{ fact_list }}
        {%- for name in others %}, {{ fraudsql.quote(name, engine) }}{% endfor %}
    from staged
    union all
    select false, 1, 0, {{ fact_list }}{{ ", null" * others | length }}
    from (select {{ fact_list }} from staged except all select {{ fact_list }} from related) as unstored
    union all
    select false, 1, coalesce(is_fraud, 0), {{ fact_list }}{{ ", null" * others | length }}
    from related
)
    {% endset %}
    {{ return(ctes | trim) }}
{% endmacro %}
