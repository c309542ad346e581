-- One row: the kind of split, and what split_rows needs to know of the whole table.
{% set roles = fraudsql.by_role(fraudsql.input_columns("stg_columns")) %}
{% set kind = fraudsql.split_kind(roles) %}
{% set delay = fraudsql.number(fraudsql.label_delay_seconds()) %}

with
    -- Only the time split needs these rows.
    labelled as (
        select time_seconds, row_hash
        from {{ ref("fraudsql", "stg_transactions") }}
        where {{ kind == "time" }} and is_fraud is not null and not is_reviewed
    ),

    test as ({{ fraudsql.select_quantile("labelled", "time_seconds", 0.8) }}),

    before_gap as (
        select labelled.* from labelled cross join test where time_seconds < quantile - {{ delay }}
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
    '{{ kind }}' as kind,
    {{ fraudsql.has_labels(roles) }} as has_labels,
    validation.quantile as validation_start,
    test.quantile - {{ delay }} as gap_start,
    test.quantile as test_start,
    given.has_validation,
    given.last_fitted
from test
cross join validation
cross join given
