{% set most_periods = 104 %}

with
    dated as (
        select transaction_id, day, fraudsql_is_reference, fraudsql_periods_ago
        from {{ fraudsql.rows_in_drift_periods() }} as in_periods
    ),

    counts as (
        select
            fraudsql_periods_ago as periods_ago,
            min(day) as first_day,
            max(day) as last_day,
            count(*) as transactions,
            count(alerts.transaction_id) as alerts,
            count_if(fraudsql_is_reference) as reference_rows,
            count_if(
                fraudsql_is_reference and alerts.transaction_id is not null
            ) as reference_alerts
        from dated
        left join
            {{ fraudsql.champion_alerts() }} as alerts
            on dated.transaction_id = alerts.transaction_id
        group by fraudsql_periods_ago
    ),

    reference as (
        select sum(reference_rows) as all_rows, sum(reference_alerts) as all_alerts from counts
    )

select
    row_number() over (order by periods_ago desc) as period,
    periods_ago,
    first_day,
    {{ fraudsql.date_of_day("first_day") }} as first_date,
    {{ fraudsql.date_of_day("last_day") }} as last_date,
    reference_rows > 0 as is_training,
    transactions,
    alerts,
    cast(all_rows as bigint) as training_transactions,
    cast(all_alerts as bigint) as training_alerts
from counts
cross join reference
where periods_ago < {{ most_periods }}
