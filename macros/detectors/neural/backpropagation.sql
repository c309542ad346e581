{#
    A network is the matrix `hidden`, whose rows are its units' weights with the bias first, and the
    vector `output`, with the bias last. These macros read both names.
#}
{# For each input, every unit's max(0, weights . input), and a 1 for the output's bias. #}
{% macro _activations(inputs) %}
    {% set sql = fraudsql.dialect() %}
    {% set units = sql.transform("hidden", "unit", "greatest(" ~ fraudsql.dot("unit", "input") ~ ", 0e0)") %}
    {{ return(sql.transform(inputs, "input", sql.append(units, "1e0"))) }}
{% endmacro %}


{#
    The gradient of a batch's mean log loss. With error[i] = (p[i] - label[i]) / rows:

        by output[u]     sum over i of error[i] * activation[i][u]
        by hidden[u][j]  output[u] * sum over the i that activate u of error[i] * input[i][j]

    Both are returned as matrices, so that one update rule serves both layers.
#}
{% macro _network_gradients(batch) %}
    {% set sql = fraudsql.dialect() %}
    {% set for_each = fraudsql.for_each %}
    {% set probability = fraudsql.sigmoid(fraudsql.dot("activations[i]", "output")) %}
    {% set errors = for_each("i", "activations", "(%s - %s.labels[i]) / %s" | format(probability, batch, sql.length("activations"))) %}
    {% set passed_back = sql.transform("by_unit", "unit", for_each("i", "unit", "sign(unit[i]) * errors[i]")) %}
    {% set unit_gradient = sql.transform(
        batch ~ ".inputs_by_feature", "z", "output[u] * " ~ fraudsql.dot("passed_back[u]", "z")
    ) %}

    {{ return(fraudsql.let(
        {
            "activations": fraudsql._activations(batch ~ ".inputs"),
            "errors": errors,
            "by_unit": fraudsql.transpose("activations"),
        },
        fraudsql.record({
            "hidden": fraudsql.let({"passed_back": passed_back}, for_each("u", "hidden", unit_gradient)),
            "output": sql.list(fraudsql.matrix_times("by_unit", "errors")),
        }),
    )) }}
{% endmacro %}
