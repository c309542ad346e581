{% macro score_neural(detector, fold, engine) %}
    {% set network = fraudsql._neural_model(detector, fold, engine) %}
    {% set activations = ["1e0"] %}
    {% for sum in network.sums %}
        {% do activations.append("greatest(" ~ sum ~ ", 0e0)") %}
    {% endfor %}
    {{ return({
        "steps": network.steps,
        "value": fraudsql.linear_combination([network.output_bias] + network.output, activations),
        "fitted_rate": network.fitted_rate,
    }) }}
{% endmacro %}


{#
    DeepLIFT's rescale rule, against the mean row, where each unit's sum is just its bias. A unit's
    slope is the change in its activation over the change in its sum. Then feature j's share is

        z[j] * sum over units of output_weight * slope * weight[j]
#}
{% macro explain_neural(detector, engine) %}
    {% set network = fraudsql._neural_model(detector, 0, engine) %}
    {% set prefix = detector.name ~ "_0_" %}
    {% set sums = fraudsql.numbered_step(prefix ~ "sum_", network.sums) %}

    {% set slopes, at_mean = [], [network.output_bias] %}
    {% for sum, weights, output_weight in zip(sums, network.hidden, network.output) %}
        {% set bias, resting = weights[0], [weights[0], 0] | max %}
        {% do slopes.append("%.16e * coalesce((greatest(%s, 0e0) - %.16e) / nullif(%s - %.16e, 0), 0e0)"
            | format(output_weight, sum, resting, sum, bias)) %}
        {% do at_mean.append(output_weight * resting) %}
    {% endfor %}
    {% set slopes = fraudsql.numbered_step(prefix ~ "slope_", slopes) %}
    {% set by_feature = (zip(*network.hidden) | list)[1:] %}
    {% set pulls = fraudsql.plan_product(by_feature, slopes | list, prefix ~ "slopes", engine) %}

    {% set shares = {} %}
    {% for feature, input, pull in zip(network.features, network.steps[0], pulls.products) %}
        {% do shares.update({feature.feature: input ~ " * " ~ pull}) %}
    {% endfor %}
    {{ return(fraudsql.explain_shares(
        network.steps + [sums, slopes] + pulls.steps, shares, fraudsql.number(at_mean | sum), engine
    )) }}
{% endmacro %}


{# A fold's weights, with the SQL of each unit's sum and the steps that it needs. #}
{% macro _neural_model(detector, fold, engine) %}
    {% set rows = fraudsql.fetch("select * from " ~ detector.parameters ~ " where fold = " ~ fold ~ " order by unit, position") %}
    {% set features = rows | selectattr("unit", "eq", 1) | selectattr("position") | list %}
    {% set hidden = rows | map(attribute="weight") | batch(features | length + 1) | list %}

    {% set prefix = detector.name ~ "_" ~ fold ~ "_" %}
    {% set inputs = fraudsql.numbered_step(prefix ~ "input_", fraudsql.standard_scores(features, features[0].clip)) %}
    {% set sums = fraudsql.plan_product(hidden, ["1e0"] + inputs | list, prefix ~ "inputs", engine) %}
    {{ return({
        "features": features,
        "hidden": hidden,
        "output": rows | rejectattr("position") | map(attribute="output_weight") | list,
        "output_bias": features[0].output_bias,
        "fitted_rate": features[0].fitted_rate,
        "steps": [inputs] + sums.steps,
        "sums": sums.products,
    }) }}
{% endmacro %}
