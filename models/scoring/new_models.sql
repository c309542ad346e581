-- Each fitted detector as it is saved: its data, its thresholds, and its SQL for each engine.
-- depends_on: {{ ref("fraudsql", "category_encodings") }}
{% set sql, text = fraudsql.dialect(), fraudsql.text %}
{% set columns, features, policy = fraudsql.input_columns(), fraudsql.usable_features(), fraudsql.policy() %}
{% set profile = fraudsql.training_profile(fraudsql.local_ref("transactions"), columns) %}
{% do profile.update(fraudsql.fetch_one(
    "select delay_days as wait_days, mature_until, case when kind = 'time' then gap_start end as fitted_until from "
    ~ fraudsql.local_ref("split_plan")
)) %}
{% set shared = {} %}
{% for engine in fraudsql.engines() %}
    {% do shared.update({engine: fraudsql.shared_sql(columns, features, engine)}) %}
{% endfor %}
{% do fraudsql.say_what_is_carried_over(policy) if fraudsql.setting("stage") != "refit" %}

with
    compiled as (
        {%- for detector in fraudsql.fitted_detectors() %}
            {%- set texts = {} %}
            {%- for engine in fraudsql.engines() %}
                {%- do texts.update({engine: fraudsql.model_sql(detector, columns, features, shared[engine], engine)}) %}
            {%- endfor %}
            {%- set own = texts[fraudsql.engine()] %}
            {{ "union all" if not loop.first }}
            select
                '{{ detector.name }}' as detector,
                {{ text(tojson(own.features)) }} as features,
                (
                    select {{ sql.rows_as_json("fitted") }}
                    from
                        {{ detector.parameters }}
                        as fitted {{ "where fold = 0" if detector.has_folds and fraudsql.has_rows() }}
                ) as parameters,
                {{ text(tojson(fraudsql.input_kinds(own.inputs))) }} as input_columns,
                {{ text(tojson(dict(profile, score_range=detector.get("score_range"), history_columns=own.history_columns, plan=own.plan, reach_seconds=own.reach_seconds))) }}
                as profile,
                {{ own.history_columns != [] }} as reads_history,
                {%- for engine, model in texts.items() %}
                    {{ text(model.sql or "") }} as {{ engine }}_sql,
                {%- endfor %}
                {{ text(fraudsql.alert_reasons_sql(detector, features, own.features)) }}
                as reasons_sql
        {%- endfor %}
    ),

    held_out as (
        select coalesce(sum(row_hash), 0) as hash_sum
        from {{ ref("fraudsql", "transactions") }}
        where is_held_out
    )

select
    compiled.*,
    thresholds.algorithm,
    thresholds.threshold,
    thresholds.block_threshold,
    {{ text(tojson(policy.chosen)) }} as policy,
    {{ policy.capacity }} as capacity,
    dataset.settings,
    dataset.fingerprint,
    {{ text(tojson(columns)) }} as source_columns,
    {{ fraudsql.by_role(columns).get("time", {}).holds_dates is true }} as holds_dates,
    {{ fraudsql.number(fraudsql.setting("label_delay_days")) }} as label_delay_days,
    -- Two trainings have the same history if their rows, labels, hidden labels and columns agree.
    md5(
        concat_ws(' ', dataset.fingerprint, held_out.hash_sum, '{{ local_md5(tojson(columns)) }}')
    ) as history_key
from compiled
inner join
    {{ ref("fraudsql", "thresholds") }} as thresholds on compiled.detector = thresholds.detector
cross join {{ ref("fraudsql", "dataset") }} as dataset
cross join held_out
