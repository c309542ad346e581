{# Whether any of these history features reads labels that say when they arrived. #}
{% macro reads_label_times(features, columns) %}
    {{ return(fraudsql.has_label_times(fraudsql.by_role(columns))
        and "fraud" in features | map(attribute="name") | join(" ")) }}
{% endmacro %}


{#
    The events, with a fraud's report as an event of its own where `label_seconds` dates it.

    A merchant's spans end one label delay before a row. So a report is placed that long before its
    arrival, and is seen from then on. The transaction itself passes for authentic, unless the
    report came within the delay: then its `frauds` is null, which counts as neither.
#}
{% macro with_reports(events, features, columns, engine=none) %}
    {% if not fraudsql.reads_label_times(features, columns) %} {{ return(events) }} {% endif %}
    {% set delay = fraudsql.number(fraudsql.label_delay_seconds()) %}
    {% set query -%}
(
select
    {{ fraudsql.dialect(engine).all_except("time_seconds, uses, frauds, fraudsql_is_report") }},
    case when fraudsql_is_report then label_seconds - {{ delay }} else time_seconds end as time_seconds,
    case when fraudsql_is_report then 0 else uses end as uses,
    case
        when fraudsql_is_report or frauds = 0 or label_seconds is null then frauds
        when label_seconds > time_seconds + {{ delay }} then 0
    end as frauds
from {{ events }}
cross join (select false as fraudsql_is_report union all select true) as kinds
where not fraudsql_is_report or frauds = 1 and label_seconds is not null and time_seconds is not null
) as with_reports
    {%- endset %}
    {{ return(query) }}
{% endmacro %}
