{# The `first` and `last` time of batch_rows(), or of decided rows without a model, and how many are `untimed`. #}
{% macro time_span(rows, model=none) %}
    {{ return(fraudsql.fetch_one(
        "select min(at_second) as first, max(at_second) as last, count(*) - count(at_second) as untimed from (select "
        ~ (fraudsql.facts(fraudsql.fact_columns(model.source_columns)).time_seconds if model else "time_seconds")
        ~ " as at_second from " ~ rows ~ ") as timed"
    )) }}
{% endmacro %}


{#
    Whether a stored row can be one of a batch with this time_span(). Engines skip the blocks that
    such constants rule out, so a day's cost doesn't grow with the log.
#}
{% macro may_be_within(span) %}
    {% if span.untimed or not -1e300 < span.first | float(1e301) <= span.last | float(1e301) < 1e300 %}
        {{ return("true") }}
    {% endif %}
    {{ return("(time_seconds between {0} and {1} or time_seconds is null)".format(
        fraudsql.number(span.first), fraudsql.number(span.last)
    )) }}
{% endmacro %}


{# The part of its history that a model can see from batch_rows(), bounded by constants in the same way. #}
{% macro history_for(model, rows) %}
    {% set reach = fraudsql.saved_profile(model).reach_seconds %}
    {% set first = fraudsql.time_span(rows, model).first if reach else none %}
    {% if first is none or not -1e300 < first < 1e300 %} {{ return(none) }} {% endif %}
    {{ return("{0} where history_key = {1} and (time_seconds >= {2} or label_seconds >= {2})".format(
        fraudsql.live("version_history"), fraudsql.text(model.history_key), fraudsql.number(first - reach - 1)
    )) }}
{% endmacro %}
