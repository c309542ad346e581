{# The final model's rows where none is left out, in one scan with no filter or join. #}
{% macro _all_real_rows(training, quotas) %}
    {% set frauds, authentic = quotas.frauds[0], quotas.authentic[0] %}
    select
        0 as fold,
        row_hash,
        is_fraud,
        0 as is_synthetic,
        case
            when is_fraud = 1
            then {{ fraudsql.number(frauds.total_weight / frauds.drawn) }}
            else {{ fraudsql.number(authentic.total_weight / authentic.drawn) }}
        end as weight,
        {{ training.features | map(attribute="feature") | join(", ") }}
    from {{ training.rows }}
{% endmacro %}


{# A simple random sample of one class for each fold: the rows with the lowest draws. #}
{% macro _draw_real_rows(training, is_fraud, quotas) %}
    {% set features = training.features | map(attribute="feature") | join(", ") %}
    {% set draw = fraudsql.uniform("row_hash", "sample") %}
    {% set takes_all = quotas | map(attribute="drawn") | list == quotas | map(attribute="available") | list %}
    {# Only rows with a hope are sorted: the quota and six standard deviations more. #}
    {% set shares = [] %}
    {% for quota in quotas %}
        {% do shares.append((quota.drawn + 6 * quota.drawn ** 0.5 + 10) / quota.available) %}
    {% endfor %}

    select
        _fold as fold,
        row_hash,
        is_fraud,
        0 as is_synthetic,
        _total_weight / _drawn as weight,
        {{ features }}
    {% if takes_all %}
        from {{ training.rows }}
        cross join {{ fraudsql._quota_table(quotas) }}
        where is_fraud = {{ is_fraud }} and fold <> _fold
    {% else %}
        from
            (
                select
                    *,
                    row_number() over (
                        partition by _fold order by {{ draw }}, transaction_id
                    ) as _place
                from {{ training.rows }}
                cross join {{ fraudsql._quota_table(quotas) }}
                where
                    is_fraud = {{ is_fraud }}
                    and fold <> _fold
                    and {{ draw }} < {{ fraudsql.number(shares | max) }}
            ) as shuffled
        where _place <= _drawn
    {% endif %}
{% endmacro %}


{# Authentic rows by priority. One draw serves all folds, each leaving out its own rows. #}
{% macro _draw_hard_rows(training, quotas, priority) %}
    {% set features = training.features | map(attribute="feature") | join(", ") %}
    {% set authentic = "(select * from " ~ training.rows ~ " where is_fraud = 0)" %}
    {% set size = quotas | map(attribute="drawn") | max %}
    select
        _fold as fold,
        row_hash,
        is_fraud,
        0 as is_synthetic,
        _total_weight / _available / _chance as weight,
        {{ features }}
    from {{ fraudsql.draw_by_priority(authentic, training.authentic[0], priority, size) }} as drawn
    cross join {{ fraudsql._quota_table(quotas) }}
    where fold <> _fold
{% endmacro %}


{#
    Importance sampling: about `size` of some `row_count` rows, each with its `_chance` of being
    drawn, or all if there are no more. Four fifths of the chance follow the priority. The rest is
    spread evenly, which bounds the weight 1 / chance where the priority is wrong.

    The mean priority only sets the pool's size, so some 50,000 rows estimate it. It is summed
    as integers, so that every run draws the same rows.
#}
{% macro draw_by_priority(rows, row_count, priority, size) %}
    {% if row_count <= size %}
        {{ return("(select *, 1e0 as _chance from " ~ rows ~ " as candidates)") }}
    {% endif %}
    {% set points = "ceil(least(" ~ priority ~ ", 1e3) * 1e9)" %}
    (
        with
            scale as (
                select
                    coalesce(
                        cast(nullif(sum(cast({{ points }} as bigint)), 0) as double) / count(*), 1e9
                    ) as _mean_points
                from {{ rows }} as candidates
                where row_hash % {{ row_count // 50000 + 1 }} = 0
            ),

            chances as (
                select
                    candidates.*,
                    least(
                        {{ fraudsql.number(size / row_count) }}
                        * (8e-1 * {{ points }} / _mean_points + 2e-1),
                        1e0
                    ) as _chance
                from {{ rows }} as candidates
                cross join scale
            )

        select *
        from chances
        where {{ fraudsql.uniform("row_hash", "priority") }} < _chance
    )
{% endmacro %}
