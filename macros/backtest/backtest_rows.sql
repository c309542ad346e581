{# The transactions that a backtest may fit on and judge: those with a time and an unbiased label. #}
{% macro backtest_rows() %}
    {# The gap of a time split is ordinary data here. A row that a split column leaves out is not. #}
    {{ return("(select * from " ~ ref("fraudsql", "transactions")
        ~ " where day is not null and is_fraud is not null and is_mature and not is_reviewed"
        ~ (" and split is not null" if fraudsql.dataset().split_kind == "column") ~ ")") }}
{% endmacro %}


{# Those of the days from `start` up to, but not including, `end`. #}
{% macro backtest_rows_between(start, end) %}
    {{ return("(select * from " ~ fraudsql.backtest_rows() ~ " as usable where day >= " ~ start
        ~ " and day < " ~ end ~ ")") }}
{% endmacro %}
