{#
    Logistic regression on standard scores z, with margin m = b . z. It minimises

        sum of weight * (ln(1 + e^m) - is_fraud * m)  +  penalty / 2 * |b|^2

    where the intercept is not penalised. `penalty` is 1 / C in scikit-learn; a list is searched.
#}
{% macro about_logistic() %}
    {{ return({
        "needs_labels": true,
        "has_folds": true,
        "options": dict(
            fraudsql.sampler_options(), penalty=1, pool=none, tolerance=0.001, max_steps=300
        ),
    }) }}
{% endmacro %}
