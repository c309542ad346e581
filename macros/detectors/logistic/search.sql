{# For grid_search: each penalty's figure on each held-out fold, if several were tried. #}
{% macro search_logistic(detector) %}
    select penalty, fold, average_precision, is_chosen as is_best
    from {{ detector.parameters }}
    where position = 0 and average_precision is not null
{% endmacro %}


{#
    Gives each fold model its average precision on the rows that it left out, which are not
    resampled. Margins are rounded to hundredths, so that only distinct values are sorted.
#}
{% macro _judge_on_held_out_rows(training, models) %}
    {% set sql = fraudsql.dialect() %}
    {% set fold_models = models | rejectattr("fold", "eq", 0) | list %}
    {% set real_odds = training.fraud_rate / (1 - training.fraud_rate) %}
    {% set authentic_weight = training.frauds[0] / training.authentic[0] / real_odds %}
    {% set query %}
        with
            examples as (
                select fold, is_fraud, {{ sql.list((["1e0"] + fraudsql.standard_scores(training.features)) | join(", ")) }} as input
                from {{ training.rows }}
            ),

            models(model, fold, coefficients) as (
                values
                    {%- for model in fold_models %}
                        ({{ loop.index0 }}, {{ model.fold }}, {{ fraudsql.vector(model.coefficients) }}){{ "," if not loop.last }}
                    {%- endfor %}
            ),

            margins as (
                select model, is_fraud, round({{ sql.dot("input", "coefficients") }} * 100) as margin
                from examples inner join models on examples.fold = models.fold
            ),

            counts as (
                select model, margin, sum(is_fraud) as frauds, sum(1 - is_fraud) as authentic
                from margins
                group by model, margin
            ),

            curve as (
                select
                    model,
                    frauds,
                    sum(frauds) over (partition by model order by margin desc) as tp,
                    sum(authentic) over (partition by model order by margin desc) * {{ fraudsql.number(authentic_weight) }} as fp
                from counts
            )

        select model, round(sum(frauds * tp / (tp + fp)) / sum(frauds), 9) as average_precision
        from curve
        where frauds > 0
        group by model
    {% endset %}
    {% for row in fraudsql.fetch(query) if fold_models %}
        {% do fold_models[row.model].update(average_precision=row.average_precision) %}
    {% endfor %}
{% endmacro %}


{# The penalty with the highest average precision over the folds; of equals, the strongest. #}
{% macro _best_penalty(models) %}
    {% set standings = [] %}
    {% for penalty, fits in models | groupby("penalty") %}
        {% do standings.append((fits | map(attribute="average_precision", default=0) | sum, penalty)) %}
    {% endfor %}
    {{ return((standings | max)[1]) }}
{% endmacro %}
