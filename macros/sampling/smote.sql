{#
    SMOTE: a synthetic fraud lies at a random point between a real one, its origin, and one of
    that fraud's nearest neighbours. The frauds take turns as origin, so synthetic row n is the
    same however many are drawn. Where either end lacks a value, the origin's is kept.
#}
{% macro _synthetic_frauds(training, options, quotas) %}
    {% set frauds = fraudsql.work_table("smote_frauds", fraudsql._numbered_frauds(training, options, quotas)) %}
    {% set sql = fraudsql.dialect() %}
    {% set synthetic %}
        with
            neighbours as ({{ fraudsql._nearest_frauds(frauds, options.neighbours) }}),

            turns as (
                select _fold, _available, _total_weight / _drawn as weight, {{ sql.explode(sql.series(1, "_drawn")) }} as turn
                from {{ fraudsql._quota_table(quotas) }}
            ),

            draws as (
                select
                    _fold,
                    weight,
                    (turn - 1) % _available + 1 as origin,
                    {{ fraudsql.uniform("turn", "smote neighbour") }} as choice,
                    {{ fraudsql.uniform("turn", "smote gap") }} as gap,
                    cast(floor({{ fraudsql.uniform("turn", "smote hash") }} * {{ fraudsql.hash_prime() }}) as bigint) as row_hash
                from turns
            )

        select
            draws._fold as fold,
            draws.row_hash,
            1 as is_fraud,
            1 as is_synthetic,
            draws.weight
            {%- for feature in training.features | map(attribute="feature") %},
                origin.{{ feature }} + draws.gap * coalesce(neighbour.{{ feature }} - origin.{{ feature }}, 0e0) as {{ feature }}
            {%- endfor %}
        from draws
        inner join neighbours
            on draws._fold = neighbours._fold
            and draws.origin = neighbours.origin
            and ceil(draws.choice * neighbours.choices) = neighbours.nearness
        inner join {{ frauds }} as origin on draws._fold = origin._fold and draws.origin = origin._place
        inner join {{ frauds }} as neighbour on draws._fold = neighbour._fold and neighbours.neighbour = neighbour._place
    {% endset %}
    {{ return("select * from " ~ fraudsql.work_table("smote_synthetic", synthetic)) }}
{% endmacro %}


{#
    Each fold's frauds in random order, dealt into blocks of at most `neighbour_candidates`.
    Neighbours are sought within a block, so the work grows in step with the number of frauds.
#}
{% macro _numbered_frauds(training, options, quotas) %}
    {% set sql = fraudsql.dialect() %}
    with
        numbered as (
            select
                *,
                row_number() over (
                    partition by _fold
                    order by {{ fraudsql.uniform("row_hash", "smote order") }}, transaction_id
                ) as _place,
                cast(
                    ceil(_available / {{ fraudsql.number(options.neighbour_candidates) }}) as bigint
                ) as _blocks
            from {{ training.rows }}
            cross join {{ fraudsql._quota_table(quotas) }}
            where is_fraud = 1 and fold <> _fold
        )

    select
        _fold,
        _place,
        _place % _blocks as _block,
        count(*) over (partition by _fold, _place % _blocks) - 1 as _others,
        _place <= _drawn as _is_origin,
        {{ sql.list(fraudsql.standard_scores(training.features) | join(", ")) }} as _point,
        {{ training.features | map(attribute="feature") | join(", ") }}
    from numbered
{% endmacro %}


{# The nearest others of each origin, in standard scores. A lone fraud is its own neighbour. #}
{% macro _nearest_frauds(frauds, neighbours) %}
    with
        pairs as (
            select
                origin._fold,
                origin._place as origin,
                other._place as neighbour,
                least(greatest(origin._others, 1), {{ neighbours }}) as choices,
                {{ fraudsql.dialect().distance("origin._point", "other._point") }} as distance
            from {{ frauds }} as origin
            inner join
                {{ frauds }} as other on origin._fold = other._fold and origin._block = other._block
            where origin._is_origin and (origin._place <> other._place or origin._others = 0)
        ),

        ranked as (
            select
                *,
                row_number() over (
                    partition by _fold, origin order by distance, neighbour
                ) as nearness
            from pairs
        )

    select *
    from ranked
    where nearness <= {{ neighbours }}
{% endmacro %}
