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
    select
        _fold as fold,
        row_hash,
        is_fraud,
        0 as is_synthetic,
        _total_weight / _available / _chance as weight,
        {{ features }}
    from
        {{ fraudsql.draw_by_priority(authentic, priority, quotas | map(attribute="drawn") | max) }}
        as drawn
    cross join {{ fraudsql._quota_table(quotas) }}
    where fold <> _fold
{% endmacro %}


{#
    Importance sampling: at most about `size` of the rows, each with its `_chance` of being drawn.
    Four fifths of the chance follow the priority. The rest is spread evenly, which bounds the
    weight 1 / chance where the priority is wrong. A relation of no more than `size` rows is kept
    whole. Priorities are summed as integers, so that every run draws the same rows.
#}
{% macro draw_by_priority(rows, priority, size) %}
    {% set points = "ceil(least(" ~ priority ~ ", 1e3) * 1e6)" %}
    (
        select *
        from
            (
                select
                    candidates.*,
                    case
                        when _rows <= {{ size }}
                        then 1e0
                        else least({{ size }} * (8e-1 * {{ points }} / _points + 2e-1 / _rows), 1e0)
                    end as _chance
                from {{ rows }} as candidates
                cross join
                    (
                        select
                            count(*) as _rows,
                            cast(
                                greatest(sum(cast({{ points }} as bigint)), 1) as double
                            ) as _points
                        from {{ rows }} as candidates
                    ) as totals
            ) as chances
        where {{ fraudsql.uniform("row_hash", "priority") }} < _chance
    )
{% endmacro %}
