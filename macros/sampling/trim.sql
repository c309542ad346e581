{#
    Removes the frauds that lie more than `trim_reach` interquartile ranges outside the quartiles
    of their fold's drawn frauds. Fences on every feature would leave few, so they stand on the
    `trim_features` on which frauds differ most from the mean row, in standard deviations.
#}
{% macro _trim_frauds(training, options, fraud_rows) %}
    {% set frauds = fraudsql.work_table("untrimmed_frauds", fraud_rows) %}
    {% set fences = fraudsql.fetch(fraudsql._fraud_fences(training, options, frauds)) %}
    select *
    from {{ frauds }}
    where
        true
        {%- for fence in fences %}
            and (
                fold <> {{ fence.fold }}
                or coalesce(
                    {{ training.features[fence.place - 1].feature }}
                    between {{ fraudsql.number(fence.low) }} and {{ fraudsql.number(fence.high) }},
                    true
                )
            )
        {%- endfor %}
{% endmacro %}


{# A feature whose quartiles meet, as a flag's often do, has no range to measure by. #}
{% macro _fraud_fences(training, options, frauds) %}
    {% set sql = fraudsql.dialect() %}
    {% set features = training.features %}
    with
        vectors as (
            select
                fold,
                {{ sql.list(features | map(attribute="feature") | join(", ")) }} as cells,
                {{ sql.list(fraudsql.standard_scores(features) | join(", ")) }} as standard_scores
            from {{ frauds }}
        ),

        cells as (
            select
                fold,
                place,
                {{ sql.element_at("cells", "place") }} as cell,
                {{ sql.element_at("standard_scores", "place") }} as standard_score
            from vectors
            cross join {{ fraudsql.numbers("place", 1, features | length) }} as places
        ),

        quartiles as (
            select
                fold,
                place,
                {{ sql.quantile("cell", 0.25) }} as lower_quartile,
                {{ sql.quantile("cell", 0.75) }} as upper_quartile,
                round(abs(avg(standard_score)), 6) as separation
            from cells
            group by fold, place
        ),

        ranked as (
            select
                *,
                {{ fraudsql.number(options.trim_reach) }}
                * (upper_quartile - lower_quartile) as reach,
                row_number() over (partition by fold order by separation desc, place) as standing
            from quartiles
            where upper_quartile > lower_quartile
        )

    select fold, place, lower_quartile - reach as low, upper_quartile + reach as high
    from ranked
    where standing <= {{ options.trim_features }}
    order by fold, place
{% endmacro %}
