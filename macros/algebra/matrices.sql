{% macro dot(left, right) %} {{ return(fraudsql.dialect().dot(left, right)) }} {% endmacro %}


{% macro matrix_times(matrix, vector) %}
    {{ return(fraudsql.dialect().transform(matrix, "_row", fraudsql.dot("_row", vector))) }}
{% endmacro %}


{# A B': the dot product of each row of the left matrix with each row of the right. #}
{% macro times_transposed(left, right) %}
    {{ return(fraudsql.dialect().transform(left, "_left", fraudsql.matrix_times(right, "_left"))) }}
{% endmacro %}


{% macro transpose(matrix) %}
    {% set sql = fraudsql.dialect() %}
    {{ return(fraudsql.for_each("_j", sql.element_at(matrix, 1), sql.transform(matrix, "_row", "_row[_j]"))) }}
{% endmacro %}


{# The lower triangle of Z' diag(weights) Z + diag(ridge), from the columns of Z. #}
{% macro ridged_gram_matrix(columns, weights, ridge) %}
    {% set for_each = fraudsql.for_each %}
    {% set weighted = fraudsql.let(
        {"_weights": weights},
        fraudsql.dialect().transform(columns, "_z", for_each("_i", "_z", "_z[_i] * _weights[_i]")),
    ) %}
    {% set entry = "case when _k <= _j then %s else 0e0 end + case when _k = _j then %s[_j] else 0e0 end"
        | format(fraudsql.dot("_weighted[_j]", columns ~ "[_k]"), ridge) %}
    {{ return(fraudsql.let({"_weighted": weighted}, for_each("_j", ridge, for_each("_k", ridge, entry)))) }}
{% endmacro %}


{#
    For a positive definite A = L L', the inverse of L'. Call it U: then A^-1 = U U'.

    Cholesky's method finds L a column at a time:

        L[i][j] = (A[i][j] - L[i] . L[j]) / sqrt(A[j][j] - L[j] . L[j])

    The same rule, applied to the rows of an identity matrix, turns them into U. Each row starts as
    a single 0, so that no list is empty; it adds nothing to a dot product.
#}
{% macro _inverse_cholesky_factor(matrix) %}
    {% set sql = fraudsql.dialect() %}
    {% set blank = sql.transform(matrix, "_row", sql.list("0e0")) %}
    {% set diagonal = matrix ~ "[_j][_j]" %}
    {% set next_column = fraudsql.let(
        {
            "_row_j": "_factors.l[_j]",
            "_pivot": "sqrt(greatest(%s - %s, 1e-14 * %s, 1e-100))" | format(diagonal, fraudsql.dot("_row_j", "_row_j"), diagonal),
        },
        fraudsql.record({
            "l": fraudsql._extend_rows("_factors.l", matrix ~ "[_i][_j]", "_i >= _j"),
            "u": fraudsql._extend_rows("_factors.u", "case when _i = _j then 1e0 else 0e0 end", "_i <= _j"),
        }),
    ) %}
    {% set start = fraudsql.record({"l": blank, "u": blank}) %}
    {{ return("(" ~ sql.reduce(sql.subscripts(matrix), start, "_factors", "_j", next_column) ~ ").u") }}
{% endmacro %}


{% macro _extend_rows(rows, entry, is_in_triangle) %}
    {% set element = "case when %s then (%s - %s) / _pivot else 0e0 end" | format(
        is_in_triangle, entry, fraudsql.dot(rows ~ "[_i]", "_row_j")
    ) %}
    {{ return(fraudsql.for_each("_i", rows, fraudsql.dialect().append(rows ~ "[_i]", element))) }}
{% endmacro %}


{# The inverse of a positive definite matrix, of which only the lower triangle is read. #}
{% macro inverse(matrix) %}
    {{ return(fraudsql.let(
        {"_factor": fraudsql.let({"_matrix": matrix}, fraudsql._inverse_cholesky_factor("_matrix"))},
        fraudsql.times_transposed("_factor", "_factor"),
    )) }}
{% endmacro %}


{# The x of A x = b, which is U (U' b). A is positive definite; only its lower triangle is read. #}
{% macro solve(matrix, vector) %}
    {{ return(fraudsql.let(
        {
            "_factor": fraudsql.let({"_matrix": matrix}, fraudsql._inverse_cholesky_factor("_matrix")),
            "_halfway": fraudsql.let({"_vector": vector}, fraudsql.matrix_times(fraudsql.transpose("_factor"), "_vector")),
        },
        fraudsql.matrix_times("_factor", "_halfway"),
    )) }}
{% endmacro %}
