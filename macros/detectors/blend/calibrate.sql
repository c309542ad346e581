{#
    The slope and intercept that turn a pool's evidence into the logit of fraud: a logistic
    regression on one input, by Newton's method. A penalty on leaving slope 1, as heavy as a few
    rows, keeps it finite where the classes are separable.
#}
{% macro calibrate(pool, evidence, fraud_rate) %}
    {% set start = fraudsql.fetch_one(
        "select " ~ fraudsql.logit(fraudsql.number(fraud_rate)) ~ " as intercept,"
        ~ " sum(is_fraud) as frauds from " ~ pool
    ) %}
    {% set penalty = 10 * fraud_rate / start.frauds %}
    {% set line = {"slope": 1, "intercept": start.intercept} %}

    {% for _ in range(100) %}
        {% set query %}
            select
                sum(weight * (p - is_fraud)) as g0,
                sum(weight * (p - is_fraud) * x) + {{ fraudsql.number(penalty * (line.slope - 1)) }} as g1,
                sum(weight * p * (1 - p)) + 1e-12 as h00,
                sum(weight * p * (1 - p) * x) as h01,
                sum(weight * p * (1 - p) * x * x) + {{ fraudsql.number(penalty) }} as h11
            from {{ fraudsql.with_steps(pool, [
                {"x": evidence},
                {"p": fraudsql.sigmoid(fraudsql.number(line.intercept) ~ " + " ~ fraudsql.number(line.slope) ~ " * x")},
            ]) }}
        {% endset %}
        {% set sums = fraudsql.fetch_one(query) %}
        {% set determinant = sums.h00 * sums.h11 - sums.h01 ** 2 %}
        {% set intercept_step = (sums.h01 * sums.g1 - sums.h11 * sums.g0) / determinant %}
        {% set slope_step = (sums.h01 * sums.g0 - sums.h00 * sums.g1) / determinant %}

        {# A long step is shortened, since far from the optimum it would overshoot. #}
        {% set length = [intercept_step | abs, 4 * slope_step | abs] | max %}
        {% set damping = 1 / (1 + length / 2) if length > 0.1 else 1 %}
        {% do line.update(
            intercept=line.intercept + damping * intercept_step, slope=line.slope + damping * slope_step
        ) %}
        {% if length < 1e-2 %}
            {# Members that are no better than chance must not turn the ranking upside down. #}
            {{ return({"slope": [line.slope | round(5), 0.01] | max, "intercept": line.intercept | round(5)}) }}
        {% endif %}
    {% endfor %}
    {% do fraudsql.fail("the blend's calibration did not converge. Choose detectors without it.") %}
{% endmacro %}
