-- The number that stands for each level of a category, learnt without each part in turn.
with
    fitting as (select * from {{ ref("fraudsql", "parted_rows") }} where fraudsql_part > 0),

    counts as (
        select '' as staged_name, '' as level, 0 as part, 0 as total, 0 as frauds
        where false
        {%- for column in fraudsql.input_columns() if column.use == "category" %}
            union all
            select
                {{ fraudsql.text(column.staged_name) }},
                {{ fraudsql.level(fraudsql.quote(column.staged_name)) }},
                fraudsql_part,
                count(*),
                coalesce(sum(is_fraud), 0)
            from fitting
            group by 2, 3
        {%- endfor %}
    ),

    -- A saved model holds its encodings, so only the commonest levels get one.
    common_levels as (
        select staged_name, level
        from
            (
                select
                    staged_name,
                    level,
                    row_number() over (
                        partition by staged_name order by sum(total) desc, md5(level)
                    ) as place
                from counts
                group by staged_name, level
            ) as ranked
        where place <= 10000
    ),

    -- Each part learns from the other parts. No row is in part 0, so it learns from all.
    learnt as (
        select
            counts.staged_name,
            counts.level,
            parts.part,
            cast(sum(counts.total) as double) as total,
            cast(sum(counts.frauds) as double) as frauds
        from counts
        inner join common_levels using (staged_name, level)
        inner join
            {{ fraudsql.numbers("part", 0, fraudsql.setting("folds") + 1) }} as parts
            on counts.part <> parts.part
        group by counts.staged_name, counts.level, parts.part
    ),

    with_expected as (
        select
            *,
            total
            * sum(frauds) over (partition by staged_name, part)
            / sum(total) over (partition by staged_name, part) as expected_frauds
        from learnt
    )

select
    staged_name,
    level,
    cast(part as int) as part,
    {%- if fraudsql.dataset().has_labels %}
        -- The log of the level's fraud rate over the whole rate, drawn towards 0 by two frauds.
        ln((frauds + 2) / (expected_frauds + 2)) as value
    {%- else %} ln(1 + total) as value
    {%- endif %}
from with_expected
{%- if fraudsql.mixes_currencies(fraudsql.input_columns()) %}
    -- An amount is measured from its currency's mean. Rounding makes the parallel sum repeatable.
    union all
    select 'log_amount', {{ fraudsql.level("currency") }}, 0, round(avg(log_amount), 6)
    from fitting
    group by 2
{%- endif %}
