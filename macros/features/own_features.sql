{#
    The user's own features. An expression reads the input's columns and other features, and is
    worked out after them. A declared aggregate becomes a measure of the past like any other.
#}
{% macro add_own_features(made, columns) %}
    {% for name, definition in fraudsql.setting("features").items() if columns %}
        {% set feature = fraudsql._own_aggregate(made, columns, name, definition) if definition is mapping
            else fraudsql._own_expression(made, columns, name, definition) %}
        {% do made.features.update({name: dict(feature, name=name, family="your own", kind="number", is_named=true, replaces=name in made.features)}) %}
    {% endfor %}
{% endmacro %}


{% macro _own_expression(made, columns, name, expression) %}
    {% set known, features = {}, {} %}
    {% for other in ["Hour", "Minute", "Second", "Day", "log_amount", "is_refund"] + made.features | list %}
        {% do features.update({other | lower: other}) %}
        {% do known.update({other | lower: fraudsql.quote(other, made.engine)}) %}
    {% endfor %}
    {% for column in fraudsql.readable_columns(columns) %}
        {% do features.pop(column.name | trim | lower, none) %}
        {% do known.update({column.name | trim | lower: "fraudsql_given_" ~ column.position}) %}
    {% endfor %}
    {% set read = fraudsql.read_own_sql(name, expression, known, made.engine) %}

    {% set reads, is_portable = [], [read.is_portable] %}
    {% for word in read.reads if word in features %}
        {% set other = made.features.get(features[word], {}) %}
        {% do reads.extend([features[word]] + other.get("reads", [])) %}
        {% do is_portable.append(not other.get("only_on")) %}
    {% endfor %}
    {% set value = "cast(" ~ read.sql ~ " as double)" %}
    {{ return({
        "expression": "case when abs({0}) <= {1} then {0} end".format(value, fraudsql.number(fraudsql.largest_number())),
        "reads": reads,
        "words": name ~ " is {}",
        "only_on": fraudsql.engine() if false in is_portable else none,
        "tried": read.sql,
    }) }}
{% endmacro %}


{# Its value and filter read the columns as the history keeps them. #}
{% macro _own_aggregate(made, columns, name, declared) %}
    {% set function, period = declared.get("function") | lower | replace("mean", "avg"), fraudsql._period(name, declared.get("period")) %}
    {% if "moment" not in made.terms %}
        {% do fraudsql.refuse_feature(name, "an aggregate needs history, which takes a time and a card or merchant") %}
    {% elif declared | reject("in", ["function", "value", "filter", "key", "period"]) | list or not declared.get("key")
        or function not in ["count", "sum", "avg", "min", "max"] or function != "count" and declared.get("value") is none %}
        {% do fraudsql.refuse_feature(name, "an aggregate has a function (count, sum, avg, min or max), a value unless it"
            ~ " counts, a key, a period and perhaps a filter") %}
    {% endif %}

    {% set known = {} %}
    {% for column in fraudsql.keepable_columns(columns) %}
        {% do known.update({column.name | trim | lower: fraudsql.as_own_type(column.role or fraudsql.stored_name(column), column)}) %}
    {% endfor %}
    {% set value = fraudsql.read_own_sql(name, declared.get("value", 1), known, made.engine, true) %}
    {% set filter = fraudsql.read_own_sql(name, declared.get("filter", "true"), known, made.engine, true) %}

    {% set parts = fraudsql.own_key_columns(columns, declared) %}
    {% set key = (parts[0].role if parts[0].role in ["card", "merchant"] and parts | rejectattr("role", "eq", parts[0].role) | list == [])
        or fraudsql.add_key(made, "own " ~ name, parts) %}
    {% set term = "own_" ~ made.features | length %}
    {% do made.terms.update({term: "case when {0} then {1} end".format(
        filter.sql, "case when " ~ value.sql ~ " is not null then 1 end" if function == "count"
        else "try_cast(cast(" ~ value.sql ~ " as double) as decimal(24, 6))"
    )}) %}
    {% do made["values"].update({
        term: "case when uses = 1 then " ~ term ~ " end", term ~ "_count": "case when " ~ term ~ " is not null then uses end"
    }) %}
    {% set formula = {
        "count": "total({0}_count, {1}, {2})",
        "sum": "total({0}, {1}, {2})",
        "avg": "cast(total({0}, {1}, {2}) as double) / nullif(total({0}_count, {1}, {2}), 0)",
        "min": "smallest({0}, {1}, {2})",
        "max": "largest({0}, {1}, {2})",
    }[function] %}
    {{ return({
        "formula": formula.format(term, key, period),
        "needs": ["key_" ~ key],
        "words": name ~ " is {}",
        "only_on": none if value.is_portable and filter.is_portable else fraudsql.engine(),
        "tried": made.terms[term],
    }) }}
{% endmacro %}


{# An aggregate's period as a span of measures.sql. A bare number counts days. #}
{% macro _period(name, period) %}
    {% set found = modules.re.fullmatch("(\\d+(?:\\.\\d+)?) ?(?:(s)(?:ec\\w*)?|(m)(?:in\\w*)?|(h)(?:ours?)?|(d)(?:ays?)?)?", period | string | trim | lower) %}
    {% set span = found[1] ~ (found.groups()[1:] | select | first or "d") if found %}
    {% if not (span and 0 < fraudsql.span_microseconds(span) <= 90 * 86400 * 10 ** 6) %}
        {% do fraudsql.refuse_feature(name, "its period must be such as 10m, 6h or 7d, and at most 90d") %}
    {% endif %}
    {{ return(span) }}
{% endmacro %}
