{#
    Hidden frauds inflate a covariance in just the directions that would give them away. So it is
    fitted again without the farthest rows: the concentration step of the minimum covariance
    determinant estimator.
#}
{% macro fit_mahalanobis(detector, training) %}
    {% do fraudsql.allow_long_expressions() %}
    {% set sql = fraudsql.dialect() %}
    {% set options = detector.options %}
    {% do fraudsql.check_positive_options(detector, numbers=["keep", "shrinkage"], counts=["refits", "pool"]) %}
    {% if options.keep > 1 %}
        {% do fraudsql.fail("the option keep of " ~ detector.name ~ " is a share, so at most 1.") %}
    {% endif %}

    {% set rows = fraudsql.work_table("mahalanobis_rows", fraudsql._usual_rows(training, options.pool)) %}
    {% set features = fraudsql._robust_scales(detector, rows, training.features) %}
    {% set pool = fraudsql.work_table("mahalanobis_pool", fraudsql._mahalanobis_pool(rows, features, options.shrinkage)) %}

    {% set all_rows = sql.transform("inputs", "input", "1e0") %}
    {% set shares = fraudsql.iterate(options.refits, all_rows, fraudsql._nearest_rows("state", options.keep)) %}
    {% set fit = fraudsql.work_table(
        "mahalanobis_fit",
        "select " ~ fraudsql.let({"kept": shares}, fraudsql._ellipsoid("kept")) ~ " as ellipsoid from " ~ pool,
    ) %}

    with
        features as (
            {{ fraudsql.rows_to_select(features, {"position": "int", "feature": "text", "median": "double", "scale": "double"}) }}
        )

    select
        features.*,
        {{ sql.element_at("ellipsoid.centre", "position") }} as centre,
        {{ sql.element_at("ellipsoid.inverse_covariance", "position") }} as inverse_covariance
    from features
    cross join {{ fit }}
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
    Each feature with its `median`, and a `scale` of three standard deviations as the quartiles
    estimate them. Where the quartiles meet, the plain standard deviation serves.
    A flag is any feature of two values: only then is the variance (max - mean) * (mean - min).
#}
{% macro _robust_scales(detector, rows, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set query %}
        select
            count(*) as row_count
            {%- for feature in features %},
                {{ sql.quantile(feature.feature, sql.list("0.25e0, 0.5e0, 0.75e0")) }} as quartiles_{{ loop.index }},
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
        {% set lower, median, upper = found["quartiles_" ~ loop.index] or [feature.mean] * 3 %}
        {% set spread = (upper - lower) / 1.349 %}
        {% do scaled.append(dict(
            feature, position=loop.index, is_flag=found["is_flag_" ~ loop.index], median=median, scale=3 * (spread if spread > 1e-9 * feature.stddev else feature.stddev)
        )) %}
    {% endfor %}
    {{ return(scaled) }}
{% endmacro %}


{#
    The pool in one row. `ridge` is added to the covariance's diagonal, which makes a singular one
    invertible: a share of each feature's variance, and the whole of a flag's, since trimming may
    leave a rare flag with none. The 0.001 does the same for a feature that is constant in the pool.
#}
{% macro _mahalanobis_pool(rows, features, shrinkage) %}
    {% set sql = fraudsql.dialect() %}
    {% set shares = [] %}
    {% for feature in features %}
        {% do shares.append(1 if feature.is_flag else shrinkage) %}
    {% endfor %}
    {% set variance = fraudsql.dot("inputs_by_feature[j]", "inputs_by_feature[j]") ~ " / row_count - power("
        ~ sql.list_sum("inputs_by_feature[j]") ~ " / row_count, 2)" %}
    with
        points as (
            select {{ sql.list(fraudsql._tamed(features) | join(", ")) }} as input from {{ rows }}
        ),

        packed as (
            select count(*) as row_count, {{ sql.sorted_list("input") }} as inputs from points
        ),

        transposed as (
            select *, {{ fraudsql.transpose("inputs") }} as inputs_by_feature from packed
        )

    select
        *,
        {{ fraudsql.let(
            {"shares": fraudsql.vector(shares)},
            fraudsql.for_each("j", "inputs_by_feature", "shares[j] * (" ~ variance ~ " + 1e-3)"),
        ) }} as ridge
    from transposed
{% endmacro %}


{# The centre and inverse covariance of the rows whose entry in `kept` is 1. #}
{% macro _ellipsoid(kept) %}
    {% set for_each = fraudsql.for_each %}
    {% set shares = fraudsql.let({"total": fraudsql.dialect().list_sum(kept)}, for_each("i", kept, kept ~ "[i] / total")) %}
    {% set covariance = fraudsql.let(
        {"moments": fraudsql.ridged_gram_matrix("inputs_by_feature", "shares", "ridge")},
        for_each("j", "centre", for_each("k", "centre", "moments[j][k] - centre[j] * centre[k]")),
    ) %}
    {{ return(fraudsql.let(
        {"shares": shares, "centre": fraudsql.matrix_times("inputs_by_feature", "shares")},
        fraudsql.record({"centre": "centre", "inverse_covariance": fraudsql.inverse(covariance)}),
    )) }}
{% endmacro %}


{# 1 for the share `keep` of rows that are nearest to the ellipsoid of those `kept` so far, else 0. #}
{% macro _nearest_rows(kept, keep) %}
    {% set sql = fraudsql.dialect() %}
    {% set distance = fraudsql.let(
        {"deviation": fraudsql.for_each("j", "input", "input[j] - ellipsoid.centre[j]")},
        fraudsql.dot("deviation", fraudsql.matrix_times("ellipsoid.inverse_covariance", "deviation")),
    ) %}
    {{ return(fraudsql.let(
        {
            "distances": fraudsql.let({"ellipsoid": fraudsql._ellipsoid(kept)}, sql.transform("inputs", "input", distance)),
            "cutoff": sql.element_at(sql.sort("distances"), "cast(ceil(row_count * " ~ fraudsql.number(keep) ~ ") as int)"),
        },
        sql.transform("distances", "distance", "case when distance <= cutoff then 1e0 else 0e0 end"),
    )) }}
{% endmacro %}
