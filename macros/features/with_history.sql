{#
    The steps that measure the past of a relation of events, as far as these features need it.

    An event has time_seconds, amount, card and merchant, and counts as `uses` transactions and
    `frauds` known frauds. Times and amounts are made whole numbers (microseconds, and mills or
    thousandths), so that a sum doesn't depend on the order of its terms or on where history starts.
#}
{% macro history_steps(features, engine=none) %}
    {% if not features %} {{ return([]) }} {% endif %}
    {% set mentioned = modules.re.findall("\\w+", features | map(attribute="formula") | join(" ")) %}
    {% set measures = {} %}
    {% for name, window in fraudsql.history_measures(engine, features[0].by_currency).items() if name in mentioned %}
        {% do measures.update({name: window}) %}
    {% endfor %}
    {% set whole_numbers = {"moment": "cast(floor(time_seconds * 1e6 + 5e-1) as bigint)"} %}
    {% if "amount" in features | map(attribute="roles") | sum(start=[]) %}
        {# The cap keeps a card's running total within 64 bits. #}
        {% set size = "case when abs(amount) > 1e10 then 1e10 else abs(amount) end" %}
        {% do whole_numbers.update(mills="cast(floor(" ~ size ~ " * 1e3 + 5e-1) as bigint)") %}
    {% endif %}
    {% set totals = {"merchant_frauds_so_far": "sum(frauds) over (partition by merchant order by moment)"}
        if "frauds_since_authentic" in mentioned else {} %}
    {{ return([whole_numbers, totals, measures]) }}
{% endmacro %}


{# The columns that those steps add. #}
{% macro history_columns(features) %}
    {{ return(fraudsql.history_steps(features) | map("list") | sum(start=[])) }}
{% endmacro %}


{# A feature's SQL after those steps. It is missing where the row lacks a fact that it needs. #}
{% macro history_value(feature) %}
    {{ return("case when {0} is not null then cast({1} as double) end".format(
        feature.roles | join(" is not null and ") | replace("time", "moment"), feature.formula
    )) }}
{% endmacro %}


{#
    The CTEs that lead to `events`: the new rows in `staged`, which has `names` for its columns, and
    the part of `fraudsql_history` that they can see. Each new row appears with `uses = 0`, to receive
    its features. It appears again with `uses = 1`, so that later rows count it, unless it is stored.
#}
{% macro new_and_stored_events(names, keys, by_currency, has_label_times, engine) %}
    {% set facts = fraudsql.fact_types() | reject("eq", "" if by_currency else "currency") | list %}
    {% set others = names | reject("in", facts) | list %}
    {% set reach = (fraudsql.history_days() | last) * 86400 + fraudsql.label_delay_seconds() + 1 %}
    {% set fact_list = facts | join(", ") %}
    {% set ctes %}
stored as (
    select {{ fact_list }}, is_fraud{{ ", label_seconds" if has_label_times }}
    from fraudsql_history
    where
        {{ "greatest(time_seconds, label_seconds)" if has_label_times else "time_seconds" }}
        >= (select min(time_seconds) - {{ fraudsql.number(reach) }} from staged)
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
        {{- ", cast(null as double) as label_seconds" if has_label_times }}
    from staged
    union all
    select false, 1, 0, {{ fact_list }}{{ ", null" * others | length }}{{ ", null" if has_label_times }}
    from (select {{ fact_list }} from staged except all select {{ fact_list }} from related) as unstored
    union all
    select false, 1, coalesce(is_fraud, 0), {{ fact_list }}{{ ", null" * others | length }}
        {{- ", label_seconds" if has_label_times }}
    from related
)
    {% endset %}
    {{ return(ctes | trim) }}
{% endmacro %}
