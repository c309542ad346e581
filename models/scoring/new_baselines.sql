-- How each detector's score and each input were spread in training, for live_drift to compare with.
{{ config(materialized="view") }}

{% set detectors = fraudsql.fitted_detectors() | map(attribute="name") | list %}
{% set inputs = fraudsql.watched_inputs(fraudsql.input_columns()) %}
{% set transactions = fraudsql.local_ref("transactions") %}
{#
    The latest rows have the fullest history, as new ones will. Under the time split they are those
    after the fitted ones. Other dated tables give the whole weeks of their last quarter, from every
    split, since a hashed one deals frauds unevenly.
#}
{% set span = fraudsql.fetch_one(
    "select min(time_seconds) as earliest, max(time_seconds) as latest from " ~ transactions ~ " where occurred_at is not null"
) %}
{% set is_usual = "split is distinct from 'train'" if fraudsql.dataset().split_kind == "time"
    else "time_seconds > " ~ fraudsql.number(span.latest - 604800 * [(span.latest - span.earliest) // 604800 // 4, 1] | max) if span.latest
    else "true" %}
{% set total = fraudsql.fetch_one("select count(*) as total from " ~ transactions ~ " where " ~ is_usual).total %}

with
    usual as (
        select transaction_id
        from {{ transactions }}
        where
            {{ is_usual }}
            and {{ fraudsql.uniform("row_hash", "drift") }} * {{ total or 0 }} <= 10000
    ),

    sampled as (
        select
            {%- for input in inputs %} trained.{{ input.key }}, {%- endfor %}
            scores.{{ detectors | join(", scores.") }}
        from usual
        inner join
            {{ fraudsql.local_ref("new_history") }} as trained
            on usual.transaction_id = trained.row_key
        inner join
            {{ fraudsql.local_ref("detector_scores") }} as scores
            on usual.transaction_id = scores.transaction_id
    ),

    counts as (
        select subject, value, level, count(*) as size
        from
            (
                {{ fraudsql.observed_values("sampled", [], detectors + inputs | map(attribute="key") | list) }}
            ) as observed
        group by subject, value, level
    ),

    -- A number's bins are about tenths, and equal values share one. The commonest levels have one
    -- each. Bin -1 holds the rest: missing numbers, and rare or new levels.
    placed as (
        select
            *,
            case
                when value is not null
                then
                    floor(
                        10 * (
                            sum(size) over (partition by subject order by value nulls last)
                            - size / 2e0
                        )
                        / sum(size) over (partition by subject)
                    )
                when level is not null and size >= 2e-2 * sum(size) over (partition by subject)
                then row_number() over (partition by subject order by size desc, level)
                else -1
            end as place
        from counts
    ),

    bins as (
        select
            subject,
            cast(case when place > 9 then -1 else place end as int) as bin,
            min(value) as lowest,
            max(value) as highest,
            max(case when place between 1 and 9 then level end) as level,
            cast(sum(size) as bigint) as sampled_rows,
            sum(value * size) as value_sum
        from placed
        group by 1, 2
    )

select
    subject,
    bin,
    -- Halfway between two values, so that rounding in a score moves no row.
    case
        when lowest is not null then coalesce(lowest / 2 + lag(highest) over ascending / 2, -1e308)
    end as low,
    case
        when lowest is not null then coalesce(highest / 2 + lead(lowest) over ascending / 2, 1e308)
    end as high,
    level,
    sampled_rows,
    value_sum
from bins
window ascending as (partition by subject order by bin)
