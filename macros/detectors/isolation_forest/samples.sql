{# Each tree's rows, drawn without replacement from a reservoir that takes one pass to fill. #}
{% macro _isolation_samples(detector, training, options) %}
    {% set authentic = training.rows ~ " where split = 'train' and is_fraud = 0" %}
    {% set available = fraudsql.fetch_one("select count(*) as total from " ~ authentic).total %}
    {% if available < 2 %}
        {% do fraudsql.fail(
            detector.name ~ " needs 2 authentic training rows, and has " ~ available ~ "."
        ) %}
    {% endif %}
    {% set kept = [available, 64 * options.rows_per_tree] | min %}
    {% set draw = fraudsql.uniform("tree * " ~ kept ~ " + entry", "isolation rows") %}
    {% set query %}
        with
            reservoir as (
                select
                    {{ fraudsql.uniform("row_hash", "isolation reservoir") }} as _draw,
                    transaction_id,
                    {{ fraudsql.feature_list(training.features) }} as inputs
                from {{ authentic }}
                order by _draw, transaction_id
                limit {{ kept }}
            ),

            numbered as (
                select row_number() over (order by _draw, transaction_id) as entry, inputs
                from reservoir
            ),

            draws as (
                select tree, entry, {{ draw }} as draw
                from {{ fraudsql.numbers("tree", 1, options.trees) }} as trees
                cross join {{ fraudsql.numbers("entry", 1, kept) }} as entries
            ),

            shuffled as (
                select
                    tree,
                    entry,
                    row_number() over (partition by tree order by draw, entry) as place
                from draws
                -- Only the draws with a hope are sorted.
                where draw < {{ fraudsql.number((1.5 * options.rows_per_tree + 50) / kept) }}
            )

        select 0 as fold, cast(tree as int) as tree, inputs, 1 as size
        from shuffled
        inner join numbered using (entry)
        where place <= {{ options.rows_per_tree }}
    {% endset %}
    {{ return(fraudsql.work_table("samples", query)) }}
{% endmacro %}
