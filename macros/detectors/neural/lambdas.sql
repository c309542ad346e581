{#
    Adam takes hundreds of small steps, too many for a statement each. So its loop runs inside one
    SQL expression, over lists: a vector is a list of doubles, and a matrix is a list of its rows.
    These macros write the lambdas for that. Sums run in list order, so they repeat exactly.

    Pass names, not long expressions, as lists: an argument may be evaluated once for each element.
    DuckDB's time to plan doubles with each nested lambda, so keep to about ten levels.
#}
{#
    The list of `element` for each subscript of a list. Engines count from 0 or 1.

        _for_each("i", "labels", "labels[i] - guesses[i]")
#}
{% macro _for_each(subscript, list, element) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(sql.transform(sql.subscripts(list), subscript, element)) }}
{% endmacro %}


{#
    Names values in turn, each computed once, and returns `result`, which can use them all.

        _let({"error": "label - guess"}, "error * error")
#}
{% macro _let(definitions, result) %}
    {% set sql = fraudsql.dialect() %}
    {% set scope = namespace(body=result) %}
    {% for name, definition in definitions.items() | reverse %}
        {% set scope.body = sql.element_at(sql.transform(sql.list(definition), name, "\n" ~ scope.body), 1) %}
    {% endfor %}
    {{ return(scope.body) }}
{% endmacro %}


{% macro _transpose(matrix) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(fraudsql._for_each("_j", sql.element_at(matrix, 1), sql.transform(matrix, "_row", "_row[_j]"))) }}
{% endmacro %}
