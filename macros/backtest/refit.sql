{# A SELECT of every period's scores; none where there is no period. #}
{% macro run_backtest() %}
    {% set periods = fraudsql.fetch("select * from " ~ ref("fraudsql", "backtest_periods") ~ " order by period") %}
    {% if not periods %} {{ return(none) }} {% endif %}
    {% set detectors = fraudsql._backtested_detectors() %}

    {% set parts = [] %}
    {% for period in periods %}
        {% do fraudsql.say("Backtesting " ~ detectors | map(attribute="name") | join(", ") ~ ": period "
            ~ period.period ~ " of " ~ periods | length) %}
        {% do parts.append(fraudsql.work_table(
            "period_scores_" ~ period.period, fraudsql._period_scores(period, detectors)
        )) %}
    {% endfor %}
    {{ return(fraudsql.union_of(parts)) }}
{% endmacro %}


{# The champion, and those of the setting backtest_detectors that the data allowed. #}
{% macro _backtested_detectors() %}
    {% set names = fraudsql.backtest_names() + [fraudsql.champion().detector] %}
    {% set detectors = fraudsql.fitted_detectors() %}
    {{ return(detectors if "all" in names else detectors | selectattr("name", "in", names) | list) }}
{% endmacro %}


{# Fits the detectors on one period, and returns a SELECT of its tuning and test scores. #}
{% macro _period_scores(period, detectors) %}
    {% set training = fraudsql.period_training(period) %}
    {% set refitted = {} %}
    {% for detector in detectors %}
        {% do fraudsql._refit(detector, training, refitted) %}
    {% endfor %}

    {% set test_rows = fraudsql.select_features(
        fraudsql.backtest_rows_between(period.test_start, period.test_end),
        ["staged.transaction_id"],
        training.features,
        training.encodings,
    ) %}
    {% for split, rows, fold in [
        ("tuning", "(select * from " ~ training.rows ~ " where is_tuning) as held_out", 1),
        ("test", "(" ~ test_rows ~ ") as held_out", 0),
    ] %}
        {% set plans, scores = [], {} %}
        {% for detector in detectors %}
            {% do plans.append(fraudsql.scoring_plan(refitted[detector.name], fold)) %}
            {% do scores.update({detector.name: plans[-1].score}) %}
        {% endfor %}
        {% set scored = "(select transaction_id, " ~ fraudsql.select_list(scores) ~ " from "
            ~ fraudsql.with_steps(rows, fraudsql.merge_steps(plans)) ~ ")" %}
        {{ "union all" if not loop.first }}
        select
            {{ period.period }} as period, detector, '{{ split }}' as split, transaction_id, score
        from {{ fraudsql.unpivot_scores(scored, detectors) }}
    {% endfor %}
{% endmacro %}


{# Adds to `refitted` the detector, with parameters learnt from this training set. #}
{% macro _refit(detector, training, refitted) %}
    {% if detector.name not in refitted %}
        {% set fit = fraudsql.hook("fit", detector) %}
        {% if not fit %}
            {% do fraudsql.fail(
                "a backtest refits " ~ detector.name ~ " with the macro fit_" ~ detector.algorithm
                ~ ", and there is none. Write it, or set "
                ~ fraudsql.setting_name("backtest_periods") ~ " to 0."
            ) %}
        {% endif %}
        {% set members = [] %}
        {% for member in fraudsql.members(detector) %}
            {% do fraudsql._refit(member, training, refitted) %}
            {% do members.append(refitted[member.name]) %}
        {% endfor %}
        {% set detector = dict(detector, members=members) %}
        {% set parameters = fraudsql.work_table("period_" ~ detector.name, fit(detector, training)) %}
        {% do refitted.update({detector.name: dict(detector, parameters=parameters)}) %}
    {% endif %}
{% endmacro %}
