-- One row: the kind of split, and what split_rows needs to know of the whole table.
{% set roles = fraudsql.by_role(fraudsql.input_columns("stg_columns")) %}
{% set kind = fraudsql.split_kind(roles) %}
{% set delay = fraudsql.number(fraudsql.setting("label_delay_days")) %}
{% set is_delay_given = fraudsql.given_settings().get("label_delay_days") is not none %}
{% set as_of = none if fraudsql.setting("labels_as_of") is none else fraudsql.moment("labels_as_of") %}

with
    -- Only the time split and label times need these rows.
    labelled as (
        select time_seconds, label_seconds, is_fraud, row_hash
        from {{ ref("fraudsql", "stg_transactions") }}
        where
            {{ kind == "time" or fraudsql.has_label_times(roles) }}
            and is_fraud is not null
            and not is_reviewed
    ),

    span as (
        select
            (min(time_seconds) + max(time_seconds)) / 2 as middle,
            max(
                case when is_fraud = 0 and {{ kind == "time" }} then time_seconds end
            ) as last_authentic
        from labelled
    ),

    -- Of later frauds, only those that were reported quickly may be known yet.
    waits as (
        select
            {%- for name, share in {"usual_wait_days": "5e-1", "long_wait_days": "75e-2"}.items() %}
                {{ fraudsql.dialect().quantile("(label_seconds - time_seconds) / 86400", share) }}
                as {{ name }}{{ "," if not loop.last }}
            {%- endfor %}
        from labelled
        cross join span
        where is_fraud = 1 and time_seconds <= middle
    ),

    delay as (
        select
            usual_wait_days,
            {{ delay if is_delay_given else "greatest(" ~ delay ~ ", ceil(long_wait_days))" }}
            as delay_days
        from waits
    ),

    -- A fraud may be known before the other labels of its day are, so only whole days count.
    maturity as (
        select
            delay.*,
            864e2 * least(
                floor(last_authentic / 86400) + 1,
                floor({{ fraudsql.number(as_of) }} / 86400 - delay_days)
            ) as mature_until
        from delay
        cross join span
    ),

    mature as (
        select time_seconds, row_hash, delay_days
        from labelled
        cross join maturity
        where {{ kind == "time" }} and time_seconds < mature_until
    ),

    test as ({{ fraudsql.select_quantile("mature", "time_seconds", 0.8) }}),

    before_gap as (
        select mature.*
        from mature
        cross join test
        where time_seconds < quantile - delay_days * 86400
    ),

    validation as ({{ fraudsql.select_quantile("before_gap", "time_seconds", 0.8) }}),

    -- Only a split by column needs these.
    given as (
        select
            coalesce(max(given_split = 'validation'), false) as has_validation,
            max(
                case when given_split <> 'test' and is_fraud is not null then time_seconds end
            ) as last_fitted
        from {{ ref("fraudsql", "stg_transactions") }}
        where {{ kind == "column" }}
    )

select
    -- By default, a time split must leave a quarter of the rows to learn from.
    case
        when
            {{ not fraudsql.setting("split") }}
            and (select count(*) from before_gap) * 4 < (select count(*) from mature)
        then 'holdout'
        else '{{ kind }}'
    end as kind,
    {{ fraudsql.has_labels(roles) }} as has_labels,
    maturity.*,
    validation.quantile as validation_start,
    test.quantile - delay_days * 86400 as gap_start,
    test.quantile as test_start,
    -- A refit is not tested, so it may learn from every label.
    case when {{ fraudsql.setting("stage") != "refit" }} then test.quantile end as labels_until,
    given.has_validation,
    given.last_fitted
from maturity
cross join test
cross join validation
cross join given
