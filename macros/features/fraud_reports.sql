{#
    The events, with a fraud's report as an event of its own where `label_seconds` dates it.

    Spans of labels end one label delay before a row. So a report is placed that long before its
    arrival, and is seen from then on. The transaction itself passes for authentic, unless the
    report came within the delay: then its `frauds` is null, which counts as neither.
#}
{% macro with_reports(events, engine=none) %}
    {% set delay = fraudsql.number(fraudsql.label_delay_seconds()) %}
    {% set query -%}
(
select
    {{ fraudsql.dialect(engine).all_except("moment, uses, frauds, fraudsql_is_wanted, fraudsql_is_report") }},
    case when fraudsql_is_report then {{ fraudsql.microseconds("label_seconds - " ~ delay) }} else moment end as moment,
    case when fraudsql_is_report then 0 else uses end as uses,
    case
        when fraudsql_is_report or frauds = 0 or label_seconds is null then frauds
        when label_seconds > time_seconds + {{ delay }} then 0
    end as frauds,
    fraudsql_is_wanted and not fraudsql_is_report as fraudsql_is_wanted
from {{ events }}
cross join (select false as fraudsql_is_report union all select true) as kinds
where not fraudsql_is_report or frauds = 1 and label_seconds is not null and moment is not null
) as with_reports
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{#
    The events, with a link for each use of a card within 30 days of a report of fraud on it. Like a
    report, a link is placed one delay before it is known, which is once both have happened.
#}
{% macro with_links(events, engine=none) %}
    {% set delay, month = (fraudsql.label_delay_seconds() * 10 ** 6) | round | int, 30 * 86400 * 10 ** 6 %}
    {% set around = {
        "partition": "key_card, case when key_card is null then moment % 9973 end", "order": "moment",
        "far": delay + month, "near": delay - month,
    } %}
    {% set query -%}
(
select
    {{ fraudsql.dialect(engine).all_except("moment, uses, frauds, fraudsql_is_wanted, fraudsql_is_link, fraudsql_gap") }},
    moment - case when fraudsql_is_link then least({{ delay }}, fraudsql_gap) else 0 end as moment,
    case when fraudsql_is_link then 0 else uses end as uses,
    case when fraudsql_is_link then 0 else frauds end as frauds,
    cast(fraudsql_is_link as int) as links,
    fraudsql_is_wanted and not fraudsql_is_link as fraudsql_is_wanted
from {{ fraudsql.with_steps(events, [{"fraudsql_gap": fraudsql.since_first("frauds = 1", around, engine)}]) }}
cross join (select false as fraudsql_is_link union all select true) as kinds
where not fraudsql_is_link or uses = 1 and key_card is not null and fraudsql_gap is not null
) as with_links
    {%- endset %}
    {{ return(query) }}
{% endmacro %}
