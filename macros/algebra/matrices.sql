{#
    A SELECT of X' W X, the sum of weight * inputs[i] * inputs[j], for each `matrix` of some rows
    with a `weight` and a list of `width` `inputs`. It has the columns matrix, i, j and entry, and
    leaves 0 above the diagonal. Rows are added in sorted order, so the sums repeat exactly.
#}
{% macro cross_products(rows, width) %}
    {% set sql = fraudsql.dialect() %}
    with
        numbered as (
            select *, row_number() over (partition by matrix order by weight, inputs) as place
            from {{ rows }}
        ),

        input_columns as (
            select
                matrix,
                position,
                {{ sql.ordered_list("sqrt(weight) * " ~ sql.element_at("inputs", "position"), "place") }}
                as entries
            from numbered
            cross join {{ fraudsql.numbers("position", 1, width) }} as positions
            group by matrix, position
        )

    -- A join on these conditions would copy a long list for every pair.
    select
        a.matrix,
        a.position as i,
        b.position as j,
        sum(
            case
                when a.matrix = b.matrix and a.position >= b.position
                then {{ sql.dot("a.entries", "b.entries") }}
                else 0e0
            end
        ) as entry
    from input_columns as a
    cross join input_columns as b
    group by a.matrix, a.position, b.position
{% endmacro %}


{#
    A SELECT of the inverse of each positive definite A in `matrices`, which is shaped like the
    result of cross_products. It has a row for each `matrix` and `position`, with the list `entries`.
    With A = L L' and U the inverse of L', the inverse of A is U U'.
#}
{% macro inverse(matrices, width) %}
    {% set sql = fraudsql.dialect() %}
    with
        stacked_entries as (
            select
                matrix,
                i + half * {{ width }} as i,
                j,
                case when half = 0 then entry when i = j then 1e0 else 0e0 end as entry
            from {{ matrices }}
            cross join {{ fraudsql.numbers("half", 0, 1) }} as halves
        ),

        stacked_rows as (
            select matrix, i, {{ sql.ordered_list("entry", "j") }} as entries
            from stacked_entries
            group by matrix, i
        ),

        stacks as (
            select matrix, {{ sql.ordered_list("entries", "i") }} as stacked
            from stacked_rows
            group by matrix
        ),

        factored as (
            select matrix, {{ fraudsql._cholesky("stacked", width) }} as factors from stacks
        ),

        u as (
            select
                matrix, position, {{ sql.element_at("factors", "position + " ~ width) }} as entries
            from factored
            cross join {{ fraudsql.numbers("position", 1, width) }} as positions
        )

    select
        a.matrix,
        a.position,
        {{ sql.ordered_list(sql.dot("a.entries", "b.entries"), "b.position") }} as entries
    from u as a
    inner join u as b on a.matrix = b.matrix
    group by a.matrix, a.position
{% endmacro %}


{#
    Cholesky's method turns A, stacked on an identity matrix, into L stacked on U. For each column j
    in turn, every row i gains the entry

        F[i][j] = (A[i][j] - F[i] . F[j]) / sqrt(A[j][j] - F[j] . F[j])

    Each column needs those before it, so this is a loop within one expression. Rows start as a
    single 0, so that no list is empty. The floor under the root guards against rounding.
#}
{% macro _cholesky(stacked, width) %}
    {% set sql = fraudsql.dialect() %}
    {% set a_ij = sql.element_at(sql.element_at(stacked, "i"), "j") %}
    {% set a_jj = sql.element_at(sql.element_at(stacked, "j"), "j") %}
    {% set f_i, f_j = sql.element_at("f", "i"), sql.element_at("f", "j") %}
    {% set entry -%}
        case
            when i between j and {{ width }} + j
            then ({{ a_ij }} - {{ sql.dot(f_i, f_j) }})
                / sqrt(greatest({{ a_jj }} - {{ sql.dot(f_j, f_j) }}, 1e-14 * {{ a_jj }}, 1e-100))
            else 0e0
        end
    {%- endset %}
    {% set rows, columns = sql.series(1, 2 * width), sql.series(1, width) %}
    {% set no_columns = sql.transform(rows, "i", sql.list("0e0")) %}
    {% set one_more_column = sql.transform(rows, "i", sql.append(f_i, entry)) %}
    {{ return(sql.reduce(columns, no_columns, "f", "j", one_more_column)) }}
{% endmacro %}
