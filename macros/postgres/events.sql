{#
    What the look-ups read, all of it derived from `fraudsql_history`:

        fraudsql_events   the events of with_history.sql, each with its keys and every value that is measured
        fraudsql_totals   their sums for each key but the card, in buckets of time

    An event's values depend only on the rows of its own card. So a late row or a verdict is put
    right by working out that card's events again, with the windows that training uses.

    Returns the `keys`, the `values` ({SQL: column}), and the keys and columns that have `totals`.
#}
{% macro postgres_layout(plan) %}
    {% set keys, values, totals = ["key_card"] * ("key_card" in plan.terms), {}, {} %}
    {% for measure in fraudsql.postgres_measures(plan).values() %}
        {% for key in measure["keys"] %} {% do keys.append("key_" ~ key) %} {% endfor %}
        {% do keys.append("currency") if measure.is_by_currency %}
        {% do values.setdefault(measure.value, "value_" ~ (values | length + 1)) %}
        {% do totals.setdefault(measure.key, []).append(values[measure.value]) if measure.look_up == "buckets" %}
    {% endfor %}
    {{ return({
        "keys": keys | unique | list,
        "values": values,
        "totals": totals,
        "summed": totals.values() | sum(start=[]) | unique | list,
    }) }}
{% endmacro %}


{# Whether one row can change the events of its card's other rows. #}
{% macro postgres_depends_on_card(plan) %}
    {{ return(plan.has_links or fraudsql.postgres_measures(plan).values() | selectattr("is_read") | list != []) }}
{% endmacro %}


{# The columns of fraudsql_events after `row_id`, over rows that have the terms and the inner measures. #}
{% macro postgres_event_columns(layout) %}
    {% set columns = ["moment", "frauds"] + layout["keys"] %}
    {% for value, column in layout["values"].items() %}
        {% do columns.append(value ~ " as " ~ column) %}
    {% endfor %}
    {{ return(columns | join(", ")) }}
{% endmacro %}


{# The events of the history, or of those of its rows that a WHERE picks. #}
{% macro _events_select(plan, layout, pg, where="") %}
    {% set inputs, inner = {}, {} %}
    {% for name in modules.re.findall("\\b(?:number|text)_\\w+", plan.terms.values() | join(" ")) %}
        {% do inputs.update({name: "(inputs ->> '{0}')::{1}".format(name, "float8" if name.startswith("number_") else "text")}) %}
    {% endfor %}
    {% for name, measure in fraudsql.postgres_measures(plan).items() if measure.is_read %}
        {% do inner.update({name: measure}) %}
    {% endfor %}
    {% set columns = ["row_id"] + fraudsql.fact_types() | list + ["label_seconds"] %}
    {% set rows = fraudsql.with_steps(
        "(select " ~ (columns + inputs | list) | join(", ")
        ~ ", 1 as uses, coalesce(is_fraud, 0) as frauds, true as fraudsql_is_wanted from kept) as uses",
        [plan.terms],
    ) %}
    {% set rows = fraudsql.with_reports(rows) if plan.has_reports else rows %}
    {% set rows = fraudsql.with_links(rows) if plan.has_links else rows %}
    {{ return("with kept as not materialized (select *{0} from fraudsql_history {1})\n{2}".format(
        ", " ~ fraudsql.select_list(inputs) if inputs else "",
        where,
        pg.sql("select row_id, {0} from {1}".format(
            fraudsql.postgres_event_columns(layout), fraudsql.with_steps(rows, fraudsql.window_steps(inner, "duckdb"))
        )),
    )) }}
{% endmacro %}


{# An index for each leading key, and one for each value that is rare and is searched for. #}
{% macro _event_indexes(plan, layout) %}
    {% set indexes = ["(key_card, moment) where key_card is not null"] * ("key_card" in layout["keys"]) %}
    {% for measure in fraudsql.postgres_measures(plan).values() %}
        {% set index = "({0}, moment) where {0} is not null".format(measure.key) %}
        {% do indexes.append(index) %}
        {% if measure.look_up == "search" and "uses" not in measure.value %}
            {% do indexes.append(index ~ " and " ~ layout["values"][measure.value] ~ " > 0") %}
        {% endif %}
    {% endfor %}
    {{ return(indexes | unique | list) }}
{% endmacro %}


{# Adds events, which have a `sign`, to the totals. The order keeps two calls from waiting for each other. #}
{% macro postgres_add_to_totals(layout, events, suffix="") %}
    {% set sums = [] %}
    {% for column in layout.summed %}
        {% do sums.append("{0} = totals.{0} + excluded.{0}".format(column)) %}
    {% endfor %}
    {{ return("insert into fraudsql_totals{2} as totals {0}\non conflict (entity, key, bucket, currency) do update set {1}".format(
        fraudsql._bucket_sums(layout, events), sums | join(", "), suffix
    ) if sums else "") }}
{% endmacro %}


{% macro _bucket_sums(layout, events) %}
    {% set query -%}
select
    entity, key collate "C" as key, moment >> {{ fraudsql.postgres_bucket_bits() }} as bucket,
    {{ "coalesce(currency, '')" if "currency" in layout["keys"] else "''::text" }} as currency
    {%- for column in layout.summed %}, coalesce(sum(sign * {{ column }}), 0) as {{ column }}{% endfor %}
from {{ events }} as events
cross join lateral (values {% for key in layout.totals %}{{ ", " if not loop.first }}({{ loop.index }}, {{ key }}::text){% endfor %}) as keys(entity, key)
where key is not null
group by 1, 2, 3, 4
order by 1, 2, 3, 4
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{# A bucket is 2^34 microseconds, nearly five hours. #}
{% macro postgres_bucket_bits() %} {{ return(34) }} {% endmacro %}
