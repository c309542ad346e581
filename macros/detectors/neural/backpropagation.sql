{#
    A network is the matrix `hidden`, whose rows are its units' weights with the bias first, and the
    vector `output`, with the bias last. These macros read both names.
#}
{# Every unit's max(0, weights . input), and a 1 for the output's bias. #}
{% macro _activations(input) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(sql.append(sql.transform("hidden", "unit", "greatest(" ~ sql.dot("unit", input) ~ ", 0e0)"), "1e0")) }}
{% endmacro %}


{#
    The gradient of a batch's mean log loss. With error[i] = (p[i] - label[i]) / rows:

        by output[u]     sum over i of error[i] * activation[i][u]
        by hidden[u][j]  output[u] * sum over the i that activate u of error[i] * input[i][j]

    Both are returned as matrices, so that one update rule serves both layers.
#}
{% macro _network_gradients(batch) %}
    {% set sql = fraudsql.dialect() %}
    {% set for_each = fraudsql._for_each %}
    {% set probability = fraudsql.sigmoid(sql.dot("activations[i]", "output")) %}
    {% set errors = for_each("i", "activations", "(%s - %s.labels[i]) / %s" | format(probability, batch, sql.length("activations"))) %}
    {% set passed_back = sql.transform("by_unit", "unit", for_each("i", "unit", "sign(unit[i]) * errors[i]")) %}
    {% set unit_gradient = sql.transform(
        batch ~ ".inputs_by_feature", "z", "output[u] * " ~ sql.dot("passed_back[u]", "z")
    ) %}

    {{ return(fraudsql._let(
        {
            "activations": sql.transform(batch ~ ".inputs", "input", fraudsql._activations("input")),
            "errors": errors,
            "by_unit": fraudsql._transpose("activations"),
        },
        fraudsql.record({
            "hidden": fraudsql._let({"passed_back": passed_back}, for_each("u", "hidden", unit_gradient)),
            "output": sql.list(sql.transform("by_unit", "unit", sql.dot("unit", "errors"))),
        }),
    )) }}
{% endmacro %}
