{# F-beta counts a missed fraud as beta^2 false alarms. It is 0 where nothing is caught. #}
{% macro f_beta(beta, tp, fp, fn) %}
    {% set hits = fraudsql.number(1 + beta ** 2) ~ " * (" ~ tp ~ ")" %}
    {% set total = hits ~ " + " ~ fraudsql.number(beta ** 2) ~ " * (" ~ fn ~ ") + (" ~ fp ~ ")" %}
    {{ return("coalesce(" ~ fraudsql.ratio(hits, total) ~ ", 0e0)") }}
{% endmacro %}


{# The weight of an authentic row that gives a set of rows the real fraud rate. #}
{% macro authentic_weight(frauds, authentic, fraud_rate) %}
    {{ return(
        "(" ~ fraudsql.ratio(frauds, authentic) ~ " * (1 - " ~ fraud_rate ~ ") / " ~ fraud_rate ~ ")"
    ) }}
{% endmacro %}
