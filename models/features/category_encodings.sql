-- The numbers that stand for each level of a category. Its fraud rate is learnt without each part
-- in turn.
{% set columns = fraudsql.input_columns("stg_columns") %}
{% set roles = fraudsql.by_role(columns) %}

with
    fitting as (select * from {{ ref("fraudsql", "parted_rows") }} where fraudsql_part > 0),

    counts as (
        select
            '' as staged_name,
            '' as level,
            0 as part,
            false as is_later,
            0 as total,
            0 as frauds,
            0 as priced,
            0e0 as log_amounts
        where false
        {%- for column in fraudsql.categories(columns) %}
            union all
            select
                {{ fraudsql.text(column.staged_name) }},
                {{ fraudsql.level(fraudsql.quote(column.staged_name)) }},
                fraudsql_part,
                fraudsql_is_later,
                count(*),
                coalesce(sum(is_fraud), 0),
                count({{ "null" if column.describes_card else "log_amount" }}),
                sum(log_amount)
            from fitting
            group by 2, 3, 4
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

    -- Each part learns from the other parts, but not from later rows. No row is in part 0, so it
    -- learns from all.
    learnt as (
        select
            counts.staged_name,
            counts.level,
            parts.part,
            cast(sum(counts.total) as double) as total,
            cast(sum(counts.frauds) as double) as frauds,
            sum(counts.priced) as priced,
            sum(counts.log_amounts) as log_amounts
        from counts
        inner join common_levels using (staged_name, level)
        inner join
            {{ fraudsql.numbers("part", 0, fraudsql.setting("folds") + 1) }} as parts
            on counts.part <> parts.part
            and (parts.part = 0 or not counts.is_later)
        group by counts.staged_name, counts.level, parts.part
    ),

    with_expected as (
        select
            *,
            sum(cast(part = 0 as int)) over (partition by staged_name) as levels,
            total / sum(total) over (partition by staged_name, part) as share,
            total
            * sum(frauds) over (partition by staged_name, part)
            / sum(total) over (partition by staged_name, part) as expected_frauds
        from learnt
    )

select
    staged_name,
    level,
    cast(part as int) as part,
    {%- if fraudsql.has_labels(roles) %}
        -- The log of the level's fraud rate over the whole rate, drawn towards 0 by two frauds.
        ln((frauds + 2) / (expected_frauds + 2)) as value
    {%- else %} ln(1 + total) as value
    {%- endif %}
from with_expected
{%- if fraudsql.has_labels(roles) %}
    -- A level that was never seen has 0.
    union all
    select concat('rarity of ', staged_name), level, cast(part as int), ln(1 + 1e4 * share)
    from with_expected
    where levels > 8
{%- endif %}
-- An amount is also measured from its level's mean or, if there are several, from its currency's.
-- Rounding makes the parallel sum repeatable.
{%- if fraudsql.has_labels(roles) and not fraudsql.mixes_currencies(columns) %}
    union all
    select concat('amount for ', staged_name), level, 0, round(log_amounts / priced, 6)
    from with_expected
    where part = 0 and levels between 9 and 200 and priced >= 10
{%- elif fraudsql.mixes_currencies(columns) %}
    union all
    select 'log_amount', {{ fraudsql.level("currency") }}, 0, round(avg(log_amount), 6)
    from fitting
    group by 2
{%- endif %}
