{#
    A pool as one row for each of `keys`: the matrix `inputs`, with a leading 1 for the intercept, and
    the vectors `labels` and `weights`. The rows are in a random order that every run repeats.
#}
{% macro pack_pool(pool, inputs, keys="fold") %}
    {% set sql = fraudsql.dialect() %}
    {% set example = fraudsql.record({
        "draw": fraudsql.uniform("row_hash", "pool order"),
        "label": "cast(is_fraud as double)",
        "weight": "weight",
        "input": sql.list((["1e0"] + inputs) | join(", ")),
    }) %}
    with
        examples as (select {{ keys }}, {{ example }} as example from {{ pool }} as pool),

        packed as (
            select {{ keys }}, {{ sql.sorted_list("example") }} as examples
            from examples
            group by {{ keys }}
        )

    select
        {{ keys }},
        {{ sql.transform("examples", "example", "example.input") }} as inputs,
        {{ sql.transform("examples", "example", "example.label") }} as labels,
        {{ sql.transform("examples", "example", "example.weight") }} as weights
    from packed
{% endmacro %}
