-- The version that the last promotion pinned. Without a pin it is the latest that took over by
-- itself or was once promoted.
with
    promotions as (select * from {{ fraudsql.live("model_promotions") }}),

    policies as (select * from {{ fraudsql.stored("policies") }}),

    pinned as (select nullif(max_by(version, promotion), 0) as version from promotions),

    latest as (
        select max(version) as version
        from policies
        where takes_over or version in (select version from promotions)
    ),

    versions as (
        select distinct
            version, training, saved_at, capacity, history_key, holds_dates, label_delay_days
        from policies
        inner join {{ fraudsql.stored("saved_models") }} using (training, detector)
    )

select
    versions.version,
    pinned.version is not null as is_pinned,
    training,
    saved_at,
    capacity,
    history_key,
    holds_dates,
    label_delay_days
from pinned
cross join latest
left join versions on coalesce(pinned.version, latest.version) = versions.version
