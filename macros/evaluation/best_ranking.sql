{#
    A small weighted table on which to compare many rankings of the rows, at the real fraud rate.
    It keeps up to 3,000 frauds, the most suspicious authentic rows, and fewer of the others.
#}
{% macro ranking_pool(rows, suspicion, fraud_rate) %}
    {% set rows = fraudsql.work_table(
        "ranked", "select *, " ~ suspicion ~ " as suspicion from " ~ rows ~ " as unranked"
    ) %}
    {% set counts = fraudsql.fetch_one(
        "select sum(is_fraud) as frauds, sum(1 - is_fraud) as authentic from " ~ rows
    ) %}
    {% set share = [([1500 + counts.authentic / 100, 15000] | min) / counts.authentic, 1] | min %}
    {% set edge = fraudsql.sampled_quantile(
        "(select * from " ~ rows ~ " where is_fraud = 0)", "suspicion", 1 - share
    ) %}
    {% set query %}
        select
            *,
            case
                when is_fraud = 1 then {{ fraudsql.number(fraud_rate / counts.frauds) }}
                else {{ fraudsql.number((1 - fraud_rate) / counts.authentic) }}
            end / chance as weight
        from (
            select
                *,
                case
                    when is_fraud = 1 then {{ fraudsql.number([3000 / counts.frauds, 1] | min) }}
                    when suspicion > {{ fraudsql.number(edge + 1e-9 * edge | abs) }} then 1e0
                    else {{ fraudsql.number(share) }}
                end as chance
            from {{ rows }}
        ) as chances
        where {{ fraudsql.uniform("row_hash", "ranking pool") }} < chance
    {% endset %}
    {{ return(fraudsql.work_table("ranking_pool", query)) }}
{% endmacro %}


{# The one of {name: SQL of a score} with the highest average precision on a ranking pool. #}
{% macro best_ranking(pool, trials) %}
    {% set query %}
        with
            scored as (select is_fraud, weight, {{ fraudsql.select_list(trials) }} from {{ pool }}),
            ranked as (
                select
                    trial,
                    is_fraud * weight as fraud_weight,
                    sum(is_fraud * weight) over descending / sum(weight) over descending as precision
                from scored unpivot (score for trial in ({{ trials | join(", ") }}))
                window descending as (partition by trial order by score desc)
            )
        select trial, round(sum(fraud_weight * precision) / sum(fraud_weight), 8) as average_precision
        from ranked
        group by trial
        order by average_precision desc, trial
        limit 1
    {% endset %}
    {{ return(fraudsql.fetch_one(query)) }}
{% endmacro %}
