{#
    Hidden frauds inflate a covariance in just the directions that would give them away. So it is
    fitted again without the farthest rows: the concentration step of the minimum covariance
    determinant estimator.
#}
{% macro fit_mahalanobis(detector, training) %}
    {% set sql = fraudsql.dialect() %}
    {% set options = detector.options %}
    {% do fraudsql.check_positive_options(detector, numbers=["keep", "shrinkage"], counts=["refits", "pool"]) %}
    {% if options.keep > 1 %}
        {% do fraudsql.fail("the option keep of " ~ detector.name ~ " is a share, so at most 1.") %}
    {% endif %}

    {% set rows = fraudsql.work_table("mahalanobis_rows", fraudsql._usual_rows(training, options.pool)) %}
    {% set scales = fraudsql._robust_scales(detector, rows, training.features) %}
    {% set features = scales.features %}
    {% set tamed = fraudsql.select_list(fraudsql.numbered_step("t_", fraudsql._tamed(features))) %}
    {% set points = fraudsql.work_table("mahalanobis_points", "select transaction_id, " ~ tamed ~ " from " ~ rows) %}

    {% set fit = namespace(moments=fraudsql._point_moments(points, features, scales.row_count)) %}
    {% set ridge = fraudsql._ridge(features, fit.moments.variances, options.shrinkage) %}
    {% set fit.inverse = fraudsql.work_table("mahalanobis_inverse", fraudsql._inverse_covariance(points, fit.moments, ridge)) %}

    {% set count = (options.keep * scales.row_count) | round(0, "ceil") | int %}
    {% for _ in range(options.refits) %}
        {% set kept = fraudsql.work_table("mahalanobis_kept", fraudsql._nearest_points(points, fit.moments.means, fit.inverse, count)) %}
        {% set fit.moments = fraudsql._point_moments(kept, features, scales.row_count) %}
        {% set fit.inverse = fraudsql.work_table("mahalanobis_inverse", fraudsql._inverse_covariance(kept, fit.moments, ridge)) %}
    {% endfor %}

    with
        features as (
            {{ fraudsql.rows_to_select(features, {"position": "int", "feature": "text", "median": "double", "scale": "double"}) }}
        )

    select
        features.*,
        {{ sql.element_at(fraudsql.vector(fit.moments.means), "features.position") }} as centre,
        inverted.entries as inverse_covariance
    from features
    inner join {{ fit.inverse }} as inverted on features.position = inverted.position
{% endmacro %}


{# About `size` of the training rows that are not known to be fraud. #}
{% macro _usual_rows(training, size) %}
    {% set is_usual = "split = 'train' and is_fraud = 0" %}
    select *
    from {{ training.rows }}
    where
        {{ is_usual }}
        and {{ fraudsql.uniform("row_hash", "mahalanobis") }}
        * (select count(*) from {{ training.rows }} where {{ is_usual }})
        <= {{ size }}
{% endmacro %}


{#
    The `row_count`, and the `features`, each with its `median` and a `scale` of three standard
    deviations as the quartiles estimate them. Where those meet, the plain standard deviation serves.
    A flag is any feature of two values: only then is the variance (max - mean) * (mean - min).
#}
{% macro _robust_scales(detector, rows, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set query %}
        select
            count(*) as row_count
            {%- for feature in features %},
                {%- set quartiles = sql.quantile(feature.feature, sql.list("0.25e0, 0.5e0, 0.75e0")) %}
                {{ sql.element_at(quartiles, 2) }} as median_{{ loop.index }},
                {{ sql.element_at(quartiles, 3) }} - {{ sql.element_at(quartiles, 1) }} as range_{{ loop.index }},
                {{ "var_pop({0}) >= (1 - 1e-6) * (max({0}) - avg({0})) * (avg({0}) - min({0}))".format(feature.feature) }} as is_flag_{{ loop.index }}
            {%- endfor %}
        from {{ rows }}
    {% endset %}
    {% set found = fraudsql.fetch_one(query) %}
    {% if found.row_count < 2 %}
        {% do fraudsql.fail(detector.name ~ " needs 2 training rows that are not fraud, and has " ~ found.row_count ~ ".") %}
    {% endif %}

    {% set scaled = [] %}
    {% for feature in features %}
        {% set median = found["median_" ~ loop.index] %}
        {% set spread = (found["range_" ~ loop.index] or 0) / 1.349 %}
        {% do scaled.append(dict(
            feature,
            position=loop.index,
            is_flag=found["is_flag_" ~ loop.index],
            median=feature.mean if median is none else median,
            scale=3 * (spread if spread > 1e-9 * feature.stddev else feature.stddev),
        )) %}
    {% endfor %}
    {{ return({"features": scaled, "row_count": found.row_count}) }}
{% endmacro %}


{#
    What is added to the covariance's diagonal, which makes a singular one invertible: a share of
    each feature's variance, and the whole of a flag's, since trimming may leave a rare flag with
    none. The 0.001 does the same for a feature that is constant in the pool.
#}
{% macro _ridge(features, variances, shrinkage) %}
    {% set ridge = [] %}
    {% for feature, variance in zip(features, variances) %}
        {% do ridge.append((1 if feature.is_flag else shrinkage) * (variance + 0.001)) %}
    {% endfor %}
    {{ return(ridge) }}
{% endmacro %}
