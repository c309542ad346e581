{#
    Every fraud, and up to about `pool_rows` authentic rows, each weighted by the inverse of its
    chance. A fifth of the chance is even, and the rest follows model 0's probability of fraud.
    The folds share the pool: `margins` lists the logit that each gives the row.
#}
{% macro _boosting_pool(training, model, binned, round, options) %}
    {% set trees = fraudsql.tree_expressions(model) %}
    {% set margins = ["_margin"] %}
    {% for fold in training.folds[1:] %}
        {% do margins.append(fraudsql.sum_of_trees(trees, fold)) %}
    {% endfor %}
    {% set share = options.pool_rows / training.authentic[0] %}
    {% set fraud_share = training.frauds[0] / (training.frauds[0] + training.authentic[0]) %}
    {% set relative_risk = fraudsql.sigmoid("_margin") ~ " / " ~ fraudsql.number(fraud_share) %}
    {% set query %}
        with
            scored as (
                select *, {{ fraudsql.sum_of_trees(trees, 0) }} as _margin from {{ training.rows }}
            ),

            chances as (
                select
                    *,
                    case
                        when is_fraud = 1 or {{ share >= 1 }} then 1e0
                        else least(
                            1e0,
                            {{ fraudsql.number(share) }}
                            * (2e-1 + 8e-1 * {{ relative_risk }})
                        )
                    end as _chance
                from scored
            )

        select * from chances
        where {{ fraudsql.uniform("row_hash", "boosting pool " ~ round) }} < _chance
    {% endset %}

    {# The drawn rows are stored first, as trees score full batches faster than what a filter leaves. #}
    {% set query %}
        select
            row_hash,
            is_fraud,
            fold as row_fold,
            1e0 / _chance as weight,
            {{ binned }} as inputs,
            {{ fraudsql.dialect().list(margins | join(",\n")) }} as margins
        from {{ fraudsql.work_table("drawn", query) }}
    {% endset %}
    {{ return(fraudsql.work_table("pool", query)) }}
{% endmacro %}
