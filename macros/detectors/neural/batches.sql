{#
    One row for each fold, with its pool dealt at random into a list of `batches` of about `size`
    rows. A batch has `labels` and the matrix `inputs`, which it repeats as `inputs_by_feature`.
#}
{% macro _cut_into_batches(pool, size) %}
    {% set sql = fraudsql.dialect() %}
    {% set example = fraudsql.record({
        "draw": fraudsql.uniform("row_hash", "pool order"), "label": "cast(is_fraud as double)", "input": "input"
    }) %}
    {% set batch = fraudsql.record({
        "inputs": "inputs", "inputs_by_feature": fraudsql._transpose("inputs"), "labels": "labels"
    }) %}
    with
        dealt as (
            select
                fold,
                floor(
                    {{ fraudsql.uniform("row_hash", "batch") }}
                    * ceil(count(*) over (partition by fold) / {{ size }})
                ) as place,
                {{ example }} as example
            from {{ pool }}
        ),

        packed as (
            select fold, place, {{ sql.sorted_list("example") }} as examples
            from dealt
            group by fold, place
        ),

        batches as (
            select
                fold,
                place,
                {{ sql.transform("examples", "example", "example.input") }} as inputs,
                {{ sql.transform("examples", "example", "example.label") }} as labels
            from packed
        )

    select fold, count(*) as batch_count, {{ sql.ordered_list(batch, "place") }} as batches
    from batches
    group by fold
{% endmacro %}
