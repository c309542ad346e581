{# The tails into which the tuning frauds reach farthest, compared with the authentic rows. #}
{% macro _candidate_tails(training, count) %}
    {% set tuning_sample %}
        (
            select *
            from {{ training.rows }}
            where is_tuning and {{ fraudsql._tuning_draw(training) }} <= 5000
        )
    {% endset %}
    {% set query %}
        with
            moments as ({{ fraudsql.authentic_moments(training.rows, training.features) }}),
            z_scores as (
                select feature, mean, stddev, is_fraud, (value - mean) / stddev as z
                from (select * from {{ fraudsql.unpivot_features(tuning_sample, training.features) }}) as tuning
                inner join moments on tuning.feature = moments.feature_column
            ),
            reaches as (
                select *, least(greatest(side * z, 0), 5) as reach
                from z_scores
                cross join (select -1 as side union all select 1) as sides
            )
        select
            feature as feature_column,
            side,
            mean,
            stddev,
            round(avg(case when is_fraud = 1 then reach end) - avg(case when is_fraud = 0 then reach end), 9) as excess
        from reaches
        group by feature, side, mean, stddev
        order by excess desc, feature, side
        limit {{ count }}
    {% endset %}

    {% set tails = fraudsql.fetch(query) %}
    {% for tail in tails %}
        {% set feature = training.features | selectattr("feature", "eq", tail.feature_column) | first %}
        {% do tail.update(feature=feature.name, column="tail_" ~ loop.index) %}
    {% endfor %}
    {{ return(tails | selectattr("excess") | selectattr("excess", "gt", 0) | list or tails[:1]) }}
{% endmacro %}


{# Below n for about n of a class's rows. #}
{% macro _tuning_draw(training) %}
    {{ return("{0} * (case when is_fraud = 1 then {1} else {2} end)".format(
        fraudsql.uniform("row_hash", "tails"), training.frauds[0], training.authentic[0]
    )) }}
{% endmacro %}


{# Adds the tail that most raises the average precision, until none raises it enough. #}
{% macro _choose_tails(candidates, training, options) %}
    {% set scores = {} %}
    {% for tail in candidates %}
        {% do scores.update({tail.column: fraudsql._tail_score(tail)}) %}
    {% endfor %}
    {# False alerts are rare, so training rows help to count them. Two moments can't overfit those. #}
    {% set is_added = "is_fraud = 0 and fold > 0 and " ~ fraudsql._tuning_draw(training) ~ " <= 300000" %}
    {% set pool = fraudsql.ranking_pool(
        "(select row_hash, is_fraud, " ~ fraudsql.select_list(scores) ~ " from " ~ training.rows
        ~ " where is_tuning or " ~ is_added ~ ")",
        fraudsql.add_up(scores | list),
        training.fraud_rate,
    ) %}

    {% set chosen = [] %}
    {% for step in range(1, [options.most_tails, candidates | length] | min + 1) %}
        {% set trials = {} %}
        {% for tail in candidates if not tail.step %}
            {% do trials.update({tail.column: (chosen + [tail]) | map(attribute="column") | join(" + ")}) %}
        {% endfor %}
        {% set best = fraudsql.best_ranking(pool, trials) %}
        {% if chosen and best.average_precision < chosen[-1].average_precision + options.least_gain %}
            {% break %}
        {% endif %}
        {% set tail = candidates | selectattr("column", "eq", best.trial) | first %}
        {% do tail.update(step=step, average_precision=best.average_precision) %}
        {% do chosen.append(tail) %}
    {% endfor %}
    {{ return(chosen) }}
{% endmacro %}
