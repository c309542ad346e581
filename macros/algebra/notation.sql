{#
    Notation for small linear algebra inside one SQL expression. A vector is a list of doubles, and
    a matrix is a list of its rows. With one model to a table row, a single statement then fits every
    fold and grid point, however many steps that takes. Sums run in list order, so they repeat exactly.

        let({"errors": for_each("i", "labels", "labels[i] - guesses[i]")}, dot("errors", "errors"))

    Pass names, not long expressions, as vectors: an argument may be evaluated once for each element.
    DuckDB's time to plan doubles with each nested lambda, so keep to about ten levels. A `let` adds
    one for each name, but only to what follows that name.
#}
{# The list of `element` for each subscript of a list. Engines count from 0 or 1: only compare subscripts. #}
{% macro for_each(subscript, list, element) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(sql.transform(sql.subscripts(list), subscript, element)) }}
{% endmacro %}


{# Names values in turn, each computed once, and returns `result`, which can use them all. #}
{% macro let(definitions, result) %}
    {% set sql = fraudsql.dialect() %}
    {% set scope = namespace(body=result) %}
    {% for name, definition in definitions.items() | reverse %}
        {% set scope.body = sql.element_at(sql.transform(sql.list(definition), name, "\n" ~ scope.body), 1) %}
    {% endfor %}
    {{ return(scope.body) }}
{% endmacro %}


{# A loop: `next_state` is applied `times` times. It can use `state`, and `turn`, which counts from 1. #}
{% macro iterate(times, first_state, next_state) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(sql.reduce(sql.series(1, times), first_state, "state", "turn", next_state)) }}
{% endmacro %}


{% macro record(fields) %}
    {% set sql = fraudsql.dialect() %}
    {% set pairs = [] %}
    {% for name, value in fields.items() %}
        {% do pairs.append(sql.field(name, value)) %}
    {% endfor %}
    {{ return(sql.record(pairs | join(", "))) }}
{% endmacro %}
