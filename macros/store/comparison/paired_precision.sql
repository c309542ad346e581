{#
    Both average precisions, and how far `below` and `above` their difference its 95% interval
    reaches. That is from a Bayesian bootstrap whose rounds weight a row alike for both models, and
    a card's frauds together. Round -1 is exact. The others tell 200 levels of recall apart at most,
    and round 0 weights nothing.
#}
{% macro paired_precision(ranked) %}
    {% set key, sql = "round * 4000037 + cell", fraudsql.dialect() %}
    with
        fineness as (select least(1e0, 200e0 / sum(is_fraud)) as scale from {{ ranked }}),

        cells as (
            select
                is_fraud,
                floor(above_1 * scale) as above_1,
                floor(above_2 * scale) as above_2,
                -- A card's frauds share a draw. Each group of authentic rows has its own.
                case
                    when is_fraud = 1
                    then case_key
                    else floor(above_1 * scale) * 201 + floor(above_2 * scale)
                end as cell,
                count(*) as size
            from {{ ranked }}
            cross join fineness
            group by 1, 2, 3, 4
        ),

        weighted as (
            select -1 as round, is_fraud, above_1, above_2, 1e0 as weight
            from {{ ranked }}
            union all
            select
                round,
                is_fraud,
                above_1,
                above_2,
                case
                    when round = 0
                    then size
                    when is_fraud = 1
                    then - size * ln({{ fraudsql.uniform(key, "compared frauds") }})
                    else {{ fraudsql.gamma_draw("size", key, "compared authentic") }}
                end
            from cells
            cross join {{ fraudsql.numbers("round", 0, 400) }} as rounds
        ),

        steps as (
            {%- for side in [1, 2] %}
                {{ "union all" if not loop.first }}
                select
                    {{ side }} as side,
                    round,
                    above_{{ side }} as above,
                    sum(weight * is_fraud) as frauds,
                    sum(weight) as size
                from weighted
                group by round, above_{{ side }}
            {%- endfor %}
        ),

        running as (
            select *, sum(frauds) over downwards as tp, sum(size) over downwards as alerts
            from steps
            window downwards as (partition by side, round order by above)
        ),

        rounds as (
            select
                round
                {%- for side in [1, 2] %}
                    ,
                    sum(case when side = {{ side }} then frauds * tp / greatest(alerts, 1e-300) end)
                    / sum(case when side = {{ side }} then frauds end) as precision_{{ side }}
                {%- endfor %}
            from running
            group by round
        )

    select
        max(case when round = -1 then precision_1 end) as first,
        max(case when round = -1 then precision_2 end) as second
        {%- for name, share in {"below": "25e-3", "above": "975e-3"}.items() %}
            ,
            round(
                {{ sql.quantile("case when round > 0 then precision_2 - precision_1 end", share) }}
                - max(case when round = 0 then precision_2 - precision_1 end),
                12
            ) as {{ name }}
        {%- endfor %}
    from rounds
{% endmacro %}
