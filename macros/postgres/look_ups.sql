{#
    The measures of measures.sql, for one payment. Each gains its leading `key` and its `look_up`:

        scan      reads the key's events in the span. One scan serves all the measures of a card.
        buckets   adds the whole buckets of the span to the events at its two ends.
        search    goes by index to the first or last event that counts.
#}
{% macro postgres_measures(plan) %}
    {% set measures = {} %}
    {% for name, measure in plan.measures.items() if measure.function != "so_far" %}
        {% set look_up = "search" if measure.function == "streak"
            else "scan" if measure["keys"][0] == "card" or measure["keys"][1:]
            else {"total": "buckets", "since_last": "search", "since_first": "search"}.get(measure.function, "scan") %}
        {% do measures.update({name: dict(measure, key="key_" ~ measure["keys"][0], look_up=look_up)}) %}
        {% if measure.function == "streak" %}
            {% do measures[name].update(value=plan.measures[measure.value].value) %}
            {% do measures.update({name ~ "_start": dict(
                measures[name], function="since_last", value="cast(uses > frauds as int)", is_start=true
            )}) %}
        {% endif %}
    {% endfor %}
    {{ return(measures) }}
{% endmacro %}


{#
    A SELECT of a row that has the terms, with a column for each measure. Only scans are joins, since
    a join costs time for every column that passes through it.
#}
{% macro postgres_look_ups(row, plan, layout, pg) %}
    {% set measures, groups = fraudsql.postgres_measures(plan), {} %}
    {% for name, measure in measures.items() %}
        {% do measure.update(name=pg.name(name), column=layout["values"][measure.value]) %}
        {% set group = {"scan": measure.key, "buckets": (measure.key, measure.far, measure.near), "search": name}[measure.look_up] %}
        {% do groups.setdefault(group, []).append(measure) if not measure.is_start %}
    {% endfor %}
    {% set joins, found, sums = [], ["*"], ["*"] %}
    {% for name, group in groups.items() %}
        {% set alias = "fraudsql_look_up_" ~ loop.index %}
        {% if group[0].look_up == "scan" %}
            {% do joins.append("cross join lateral ({0}) as {1}".format(fraudsql._scan(group), alias)) %}
        {% elif group[0].look_up == "search" %}
            {% do found.append(fraudsql._search(group[0], measures.get(name ~ "_start")) ~ " as " ~ group[0].name) %}
        {% else %}
            {% do found.append("({0}) as {1}".format(fraudsql._buckets(group, layout), alias)) %}
            {% for measure in group %}
                {% do sums.append("coalesce({0}[{1}], 0) as {2}".format(alias, loop.index, measure.name)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return("select {0}\nfrom (select {1}\nfrom ({2}) as this\n{3} offset 0) as this".format(
        sums | join(",\n    "), found | join(",\n    "), row, joins | join("\n")
    )) }}
{% endmacro %}


{% macro _scan(measures) %}
    {% set columns = [] %}
    {% for measure in measures %}
        {% do columns.append({
            "total": "coalesce(sum({0}) filter (where {1}), 0)",
            "largest": "max({0}) filter (where {1})",
            "smallest": "min({0}) filter (where {1})",
            "last": "(max(array[past.moment, {0}]) filter (where {0} is not null and {1}))[2]",
            "since_last": "(this.moment - max(past.moment) filter (where {0} > 0 and {1})) / 864e8::float8",
            "since_first": "(this.moment - min(past.moment) filter (where {0} > 0 and {1})) / 864e8::float8",
        }[measure.function].format(
            measure.column, ([fraudsql._in_span(measure)] + fraudsql._shares_keys(measure)[1:]) | join(" and ")
        ) ~ " as " ~ measure.name) %}
    {% endfor %}
    {{ return("select\n    {0}\nfrom fraudsql_events as past where past.{1} = this.{1} and {2}".format(
        columns | join(",\n    "),
        measures[0].key,
        fraudsql._in_span({"far": measures | map(attribute="far") | max, "near": 1}),
    )) }}
{% endmacro %}


{# An array of the sums of measures that share a key and a span. #}
{% macro _buckets(measures, layout) %}
    {% set key, bits = measures[0].key, fraudsql.postgres_bucket_bits() %}
    {% set start, end = "(this.moment - " ~ measures[0].far ~ ")", "(this.moment - " ~ measures[0].near ~ ")" %}
    {% set first, last = "((" ~ start ~ " >> " ~ bits ~ ") + 1)", "(" ~ end ~ " >> " ~ bits ~ ")" %}
    {% set columns = measures | map(attribute="column") | unique | list %}
    {% set is_by_currency = measures | selectattr("is_by_currency") | list %}
    {% set events = "select {0}{1} from fraudsql_events as past where past.{2} = this.{2} and past.moment between".format(
        columns | join("::numeric, ") ~ "::numeric", ", past.currency" if is_by_currency else "", key
    ) %}
    {% set query -%}
select array[
    {%- for measure in measures %}
    sum({{ measure.column }}){{ " filter (where " ~ fraudsql._shares_keys(measure)[1] ~ ")" if measure.is_by_currency }}{{ "," if not loop.last }}
    {%- endfor %}
]
from (
    {%- if measures[0].far - measures[0].near < 2 ** bits %}
    {{ events }} {{ start }} and {{ end }}
    {%- else %}
    {{ events }} {{ start }} and ({{ first }} << {{ bits }}) - 1
    union all
    select {{ columns | join("::numeric, ") }}::numeric{{ ", nullif(past.currency, '')" if is_by_currency }} from fraudsql_totals as past
    where entity = {{ (layout.totals | list).index(key) + 1 }} and key = this.{{ key }}::text and bucket >= {{ first }} and bucket < {{ last }}
    union all
    {{ events }} {{ last }} << {{ bits }} and {{ end }}
    {%- endif %}
) as past
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{# A streak is the total after the last event that counts for its `start`. #}
{% macro _search(measure, start) %}
    {% set events = "from fraudsql_events as past where " ~ fraudsql._shares_keys(measure) | join(" and ") %}
    {% if start %}
        {{ return((
            "(select coalesce(sum({0}), 0) {1} and {0} > 0 and {3} and past.moment > coalesce("
            ~ "(select past.moment {1} and {2} > 0 and {3} order by past.moment desc limit 1), -9e18::bigint))"
        ).format(measure.column, events, start.column, "past.moment <= this.moment - " ~ measure.near)) }}
    {% endif %}
    {{ return("(this.moment - (select past.moment {0} and {1} > 0 and {2} order by past.moment {3} limit 1)) / 864e8::float8".format(
        events, measure.column, fraudsql._in_span(measure), "desc" if measure.function == "since_last" else "asc"
    )) }}
{% endmacro %}


{% macro _in_span(span) %}
    {{ return("past.moment between this.moment - {0} and this.moment - {1}".format(span.far, span.near)) }}
{% endmacro %}


{% macro _shares_keys(measure) %}
    {% set tests = [] %}
    {% for key in measure["keys"] %}
        {% do tests.append("past.key_{0} = this.key_{0}".format(key)) %}
    {% endfor %}
    {{ return(tests + ["past.currency is not distinct from this.currency"] * measure.is_by_currency) }}
{% endmacro %}
