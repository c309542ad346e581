{#
    A formula measures the past by calls such as total(spent, card+merchant, 30d before 1d): of a
    value, over the events that share these keys, in a span. A span ends just before the event, so
    rows with equal times never see each other, or `before` that by a time or by the label `delay`.

        total, largest, smallest   of the value
        last                       the value at the last event that has one
        since_last, since_first    the days since such an event with a value above 0
        streak                     the total since the last authentic event

    Returns the formula with a column in place of each call, and adds those to `measures`.
#}
{% macro name_measures(formula, made, measures) %}
    {% set call = "\\b(total|largest|smallest|last|since_last|since_first|streak)\\((\\w+), ([\\w+]+), ([\\w.]+)(?: before (\\w+))?\\)" %}
    {% set result = namespace(formula=formula) %}
    {% for found in modules.re.finditer(call, formula) %}
        {% set function, value, keys, length, end = found.groups() %}
        {% set name = "past_" ~ modules.re.sub("\\W+", "_", found[0] | replace("+", "__")) | trim("_") %}
        {% set result.formula = result.formula.replace(found[0], name) %}
        {% if name not in measures %}
            {% set inner = {} %}
            {% set sql = fraudsql.name_measures(made["values"][value], made, inner) %}
            {% if function == "streak" %}
                {% do inner.update({name ~ "_so_far": {"function": "so_far", "value": sql, "keys": [keys], "is_by_currency": false, "far": 0}}) %}
            {% endif %}
            {% for inner_name, measure in inner.items() %}
                {% do measures.update({inner_name: dict(measure, is_read=true)}) %}
            {% endfor %}
            {% set near = fraudsql.span_microseconds(end or "0d") %}
            {% do measures.update({name: {
                "function": function,
                "value": name ~ "_so_far" if function == "streak" else sql,
                "keys": keys.split("+"),
                "is_by_currency": made.by_currency and modules.re.search("\\bmills\\b", sql) is not none,
                "far": near + fraudsql.span_microseconds(length),
                "near": near + 1,
                "inner": inner | list,
            }}) %}
        {% endif %}
    {% endfor %}
    {{ return(result.formula) }}
{% endmacro %}


{% macro span_microseconds(span) %}
    {% set seconds = fraudsql.label_delay_seconds() if span == "delay"
        else span[:-1] | float * {"s": 1, "m": 60, "h": 3600, "d": 86400}[span[-1]] %}
    {{ return((seconds * 10 ** 6) | round | int) }}
{% endmacro %}


{#
    The measures as two steps of windows. Each partition costs a sort in each step, so a measure
    waits for the second only where another there has its partition.
#}
{% macro window_steps(measures, engine) %}
    {% set late = [] %}
    {% for measure in measures.values() if measure.inner %}
        {% do late.append(fraudsql._partition(measure)) %}
    {% endfor %}
    {% set steps = [{}, {}] %}
    {% for name, measure in measures.items() %}
        {% set span = dict(measure, partition=fraudsql._partition(measure), order="moment") %}
        {% do steps[1 if span.partition in late and not measure.is_read else 0].update({name: fraudsql._window(span, engine)}) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# Events that lack a key are dealt out by their time, or they would make one huge partition. #}
{% macro _partition(measure) %}
    {% set keys = "key_" ~ measure["keys"] | join(", key_") %}
    {{ return("{0}{1}, case when {2} is null then moment % 9973 end".format(
        keys, ", currency" if measure.is_by_currency else "", keys | replace(", ", " is null or ")
    )) }}
{% endmacro %}


{% macro _window(span, engine) %}
    {% set value, days = span.value, "({0}) / 864e8".format %}
    {% if span.function == "total" %} {{ return(fraudsql.trailing_sum(value, span, engine)) }}
    {% elif span.function == "largest" %} {{ return(fraudsql.trailing("max", value, span)) }}
    {% elif span.function == "smallest" %} {{ return(fraudsql.trailing("min", value, span)) }}
    {% elif span.function == "last" %} {{ return(fraudsql.trailing_last(value, span)) }}
    {% elif span.function == "since_last" %}
        {{ return(days(fraudsql.since_last(value ~ " > 0", span))) }}
    {% elif span.function == "since_first" %}
        {{ return(days(fraudsql.since_first(value ~ " > 0", span, engine))) }}
    {% elif span.function == "streak" %}
        {{ return(fraudsql.growth_since_last("uses > frauds", value, span)) }}
    {% endif %}
    {{ return("sum({0}) over (partition by {1} order by moment)".format(value, span.partition)) }}
{% endmacro %}
