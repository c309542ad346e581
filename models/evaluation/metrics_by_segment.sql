{{ config(materialized="view") }}

{% set categories = fraudsql.input_columns() | selectattr("use", "eq", "category") | list %}

with
    test_rows as (select * from {{ fraudsql.local_ref("transactions") }} where split = 'test'),

    segments as (
        select
            transaction_id,
            'amount' as segmented_by,
            case
                when amount < 0
                then 'refund'
                {%- for limit in [1, 10, 100, 1000] %}
                    when amount < {{ limit }} then '{{ loop.previtem or 0 }} to {{ limit }}'
                {%- endfor %}
                else '1000 and over'
            end as segment
        from test_rows
        where amount is not null
        {%- for column in categories %}
            union all
            select
                transaction_id,
                {{ fraudsql.text(column.staged_name) }},
                {{ fraudsql.level(fraudsql.quote(column.staged_name)) }}
            from test_rows
        {%- endfor %}
    ),

    counts as (
        select
            detector,
            segmented_by,
            segment,
            count(case when is_fraud = 1 and score > threshold then 1 end) as tp,
            count(case when is_fraud = 0 and score > threshold then 1 end) as fp,
            count(case when is_fraud = 1 and score <= threshold then 1 end) as fn,
            count(case when is_fraud = 0 and score <= threshold then 1 end) as tn
        from {{ fraudsql.local_ref("judged_scores") }}
        inner join segments using (transaction_id)
        inner join {{ fraudsql.local_ref("thresholds") }} using (detector)
        where split = 'test'
        group by detector, segmented_by, segment
    ),

    weights as (
        select distinct detector, authentic_weight
        from {{ fraudsql.local_ref("score_steps") }}
        where split = 'test'
    )

select
    counts.*,
    {{ fraudsql.ratio("tp", "tp + fn") }} as recall,
    {{ fraudsql.ratio("tp", "tp + fp") }} as precision,
    {{ fraudsql.ratio("tp", "tp + fp * authentic_weight") }} as real_precision
from counts
inner join weights on counts.detector = weights.detector
