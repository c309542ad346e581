{#
    Aggregates over a trailing span of time. A `span` has `partition` and `order` (SQL; the order is
    a whole number), and covers the rows from `far` to `near` before the current one.

    DuckDB answers any frame from a segment tree. Spark adds up a sliding frame afresh for every row,
    which is quadratic for a busy card, so it gets frames that only grow.
#}
{% macro trailing_sum(value, span, engine=none) %}
    {{ return(fraudsql.primitive("trailing_sum", engine)(value, span)) }}
{% endmacro %}


{% macro duckdb__trailing_sum(value, span) %}
    {{ return("coalesce(sum({0}) {1}, 0)".format(value, fraudsql._frame(span, span.far, span.near))) }}
{% endmacro %}


{# The difference of two running totals, which is exact for whole numbers. #}
{% macro spark__trailing_sum(value, span) %}
    {{ return("(coalesce(sum({0}) {1}, 0) - coalesce(sum({0}) {2}, 0))".format(
        value,
        fraudsql._frame(span, "unbounded", span.near),
        fraudsql._frame(span, "unbounded", span.far + 1),
    )) }}
{% endmacro %}


{# Any aggregate. On Spark its cost grows with the rows in the span, so it suits a card's. #}
{% macro trailing(function, value, span) %}
    {{ return("{0}({1}) {2}".format(function, value, fraudsql._frame(span, span.far, span.near))) }}
{% endmacro %}


{# The value, a whole number below 10^16, at the span's last row that has one; the largest, if several tie. #}
{% macro trailing_last(value, span) %}
    {% set packed = "cast({0} as decimal(19, 0)) * 10000000000000000 + {1}".format(span.order, value) %}
    {% set gap = fraudsql.since_last(value ~ " is not null", span) %}
    {{ return("cast(max({0}) {1} - cast({2} - {3} as decimal(19, 0)) * 10000000000000000 as bigint)".format(
        packed, fraudsql._frame(span, "unbounded", span.near), span.order, gap
    )) }}
{% endmacro %}


{# How long before the current row the span's last row that meets the condition is, or null. #}
{% macro since_last(condition, span) %}
    {% set gap = "{0} - max(case when {1} then {0} end) {2}".format(
        span.order, condition, fraudsql._frame(span, "unbounded", span.near)
    ) %}
    {{ return("case when {0} <= {1} then {0} end".format(gap, span.far)) }}
{% endmacro %}


{# How much a running total grew from the last row that meets the condition to the span's end. #}
{% macro growth_since_last(condition, total, span) %}
    {{ return("coalesce(max({0}) {2}, 0) - coalesce(max(case when {1} then {0} end) {2}, 0)".format(
        total, condition, fraudsql._frame(span, "unbounded", span.near)
    )) }}
{% endmacro %}


{# How long before the current row the span's first row that meets the condition is, or null. #}
{% macro since_first(condition, span, engine=none) %}
    {{ return(fraudsql.primitive("since_first", engine)(condition, span)) }}
{% endmacro %}


{% macro duckdb__since_first(condition, span) %}
    {{ return("{0} - min(case when {1} then {0} end) {2}".format(
        span.order, condition, fraudsql._frame(span, span.far, span.near)
    )) }}
{% endmacro %}


{# The first such row from the span's start on, unless it lies past the span's end. #}
{% macro spark__since_first(condition, span) %}
    {% set gap = (
        "{0} - min(case when {1} then {0} end) over (partition by {2} order by {0} desc"
        ~ " range between unbounded preceding and {3} following)"
    ).format(span.order, condition, span.partition, span.far) %}
    {{ return("case when {0} >= {1} then {0} end".format(gap, span.near)) }}
{% endmacro %}


{% macro _frame(span, far, near) %}
    {{ return("over (partition by {0} order by {1} range between {2} preceding and {3} {4})".format(
        span.partition, span.order, far, near | abs, "following" if near < 0 else "preceding"
    )) }}
{% endmacro %}
