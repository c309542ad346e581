{#
    The steps of the fit. Each reads `points`, which have a transaction_id and the tamed features
    t_1, t_2, ... No tamed value passes 30, which bounds their sums.
#}
{# The `row_count` of at most `size` points, and each feature's `means` and `variances`. #}
{% macro _point_moments(points, features, size) %}
    {% set query %}
        select
            count(*) as row_count
            {%- for feature in features %},
                {{ fraudsql.repeatable_sum("t_%d" % loop.index, 30 * size) }} as sum_{{ loop.index }},
                {{ fraudsql.repeatable_sum("t_%d * t_%d" % (loop.index, loop.index), 900 * size) }} as squares_{{ loop.index }}
            {%- endfor %}
        from {{ points }}
    {% endset %}
    {% set found = fraudsql.fetch_one(query) %}
    {% set moments = {"row_count": found.row_count, "means": [], "variances": []} %}
    {% for feature in features %}
        {% set mean = found["sum_" ~ loop.index] / found.row_count %}
        {% do moments.means.append(mean) %}
        {% do moments.variances.append(found["squares_" ~ loop.index] / found.row_count - mean ** 2) %}
    {% endfor %}
    {{ return(moments) }}
{% endmacro %}


{# The inverse of the points' covariance, with `ridge` added to its diagonal. #}
{% macro _inverse_covariance(points, moments, ridge) %}
    with
        deviations as (
            select
                1 as matrix,
                1e0 / {{ moments.row_count }} as weight,
                {{ fraudsql._deviation(moments.means) }} as inputs
            from {{ points }}
        ),

        products as ({{ fraudsql.cross_products("deviations", ridge | length) }}),

        covariance as (
            select
                matrix,
                i,
                j,
                entry + case
                    when i = j
                    then {{ fraudsql.dialect().element_at(fraudsql.vector(ridge), "i") }}
                    else 0e0
                end as entry
            from products
        )

    select *
    from ({{ fraudsql.inverse("covariance", ridge | length) }}) as inverted
{% endmacro %}


{# The `count` points with the least d' P d, where d is the deviation from the centre. Ties stay. #}
{% macro _nearest_points(points, centre, inverse_covariance, count) %}
    {% set sql = fraudsql.dialect() %}
    {% set term = sql.element_at("deviation", "position") ~ " * " ~ sql.dot("entries", "deviation") %}
    with
        deviations as (
            select transaction_id, {{ fraudsql._deviation(centre) }} as deviation from {{ points }}
        ),

        distances as (
            select transaction_id, {{ fraudsql.repeatable_sum(term, 1e7) }} as distance
            from deviations
            cross join {{ inverse_covariance }}
            group by transaction_id
        ),

        ranked as (
            select transaction_id, rank() over (order by distance) as nearness from distances
        )

    select *
    from {{ points }}
    where transaction_id in (select transaction_id from ranked where nearness <= {{ count }})
{% endmacro %}


{# A point minus the centre, as a list. #}
{% macro _deviation(centre) %}
    {% set differences = [] %}
    {% for mean in centre %}
        {% do differences.append("t_" ~ loop.index ~ " - " ~ fraudsql.number(mean)) %}
    {% endfor %}
    {{ return(fraudsql.dialect().list(differences | join(", "))) }}
{% endmacro %}
