{% macro score_logistic(detector, fold, engine) %}
    {% set model = fraudsql._logistic_model(detector, fold) %}
    {{ return({
        "steps": [],
        "value": fraudsql.add_up([model.intercept] + model.terms.values() | list),
        "fitted_rate": model.fitted_rate,
    }) }}
{% endmacro %}


{# A feature's share is its term of the logit. The baseline is the logit of the mean row. #}
{% macro explain_logistic(detector, engine) %}
    {% set model = fraudsql._logistic_model(detector, 0) %}
    {{ return(fraudsql.explain_shares([], model.terms, model.intercept, engine)) }}
{% endmacro %}


{# Standard scores stop at 10^12, which keeps the logit of any row finite. #}
{% macro _logistic_model(detector, fold) %}
    {% set rows = fraudsql.fetch(
        "select * from " ~ detector.parameters ~ " where is_chosen and fold = " ~ fold ~ " order by position"
    ) %}
    {% set terms = {} %}
    {% for row, score in zip(rows[1:], fraudsql.standard_scores(rows[1:], 1e12)) %}
        {% do terms.update({row.feature: fraudsql.number(row.coefficient) ~ " * " ~ score}) %}
    {% endfor %}
    {{ return({"intercept": fraudsql.number(rows[0].coefficient), "terms": terms, "fitted_rate": rows[0].fitted_rate}) }}
{% endmacro %}
