-- The cards that the team checks: each day, the `capacity` with the highest scores, leaving out
-- those caught earlier in the period. A row without a card stands for one.
{% set capacity, days = fraudsql.policy().capacity, fraudsql.setting("backtest_days") %}

with
    card_days as (
        select
            period,
            detector,
            day - test_start + 1 as day,
            coalesce(
                'card ' || card, 'row ' || {{ fraudsql.dialect().as_text("transaction_id") }}
            ) as card,
            round(max(score), 12) as score,
            max(is_fraud) as is_fraud,
            max(is_flagged or not is_rule) as is_ranked
        from {{ ref("fraudsql", "backtest_decisions") }}
        inner join {{ ref("fraudsql", "backtest_periods") }} using (period)
        group by 1, 2, 3, 4
    ),

    -- A rule ranks only the cards that it flags. A hash settles ties without favouring any
    -- card.
    placed as (
        select
            *,
            row_number() over (
                partition by period, detector, day order by score desc, md5(card)
            ) as place
        from card_days
        where is_ranked
    ),

    -- Each earlier day can take at most `capacity` cards out of a day's ranking.
    after_day_0 as (
        select period, detector, day, card, is_fraud, place, false as is_checked
        from placed
        where place <= day * {{ capacity }}e0
    )
    {%- for day in range(1, days + 1) %}
        ,

        after_day_{{ day }} as (
            select
                period,
                detector,
                day,
                card,
                is_fraud,
                place,
                is_checked
                or day = {{ day }}
                and not was_caught
                and row_number() over (
                    partition by period, detector, day, was_caught order by place
                )
                <= {{ capacity }} as is_checked
            from
                (
                    select
                        *,
                        max(is_checked and is_fraud = 1) over (
                            partition by period, detector, card
                        ) as was_caught
                    from after_day_{{ day - 1 }}
                ) as so_far
        )
    {%- endfor %}

select period, detector, day, card, is_fraud
from after_day_{{ days }}
where is_checked
