{#
    Scores two versions on the same unseen_rows(). `difference` is the second's average precision
    less the first's, and `budgets` has what each catches with as many alerts as either raises.
#}
{% macro compare_versions(one, other, detector=none) %}
    {% set models = [fraudsql.saved_model(detector, one), fraudsql.saved_model(detector, other)] %}
    {% set first, second = models | map(attribute="version") | map("string") | list %}
    {% do fraudsql.fail("name two different versions. `fraudsql models` lists them.") if first == second %}
    {% set rows = fraudsql.unseen_rows(models) %}
    {% set sql = fraudsql.dialect() %}
    {% set found = fraudsql.fetch_one((
        "select count(*) as total, coalesce(sum(is_fraud), 0) as frauds, count(distinct currency) as currencies,"
        ~ " count(distinct case when is_fraud = 1 then coalesce(card, transaction_id) end) as cases,"
        ~ " {1} as first_time, {2} as last_time from {0}"
    ).format(rows, *(
        [sql.as_text(sql.from_epoch_seconds("min(time_seconds)")), sql.as_text(sql.from_epoch_seconds("max(time_seconds)"))]
        if fraudsql.by_role(models[0].source_columns).get("time", {}).holds_dates else ["''", "''"]
    ))) %}
    {% set result = {
        "versions": models | map(attribute="version") | list,
        "detectors": {first: models[0].detector, second: models[1].detector},
        "rows": found.total,
        "frauds": found.frauds,
        "first_date": (found.first_time or "")[:10] or none,
        "last_date": (found.last_time or "")[:10] or none,
        "average_precision": {first: none, second: none},
        "difference": none,
        "difference_low": none,
        "difference_high": none,
        "is_enough": found.frauds >= 20 and found.cases >= 10 and found.total - found.frauds >= 20,
        "better": none,
        "budgets": [],
    } %}
    {% if 0 < found.frauds < found.total %}
        {% set ranked = fraudsql.work_table("ranked", fraudsql._ranked_by_both(models, rows)) %}
        {% set precision = fraudsql.fetch_one(fraudsql.paired_precision(ranked)) %}
        {% set difference = precision.second - precision.first %}
        {% set low, high = difference + [precision.below, 0] | min, difference + [precision.above, 0] | max %}
        {% do result.update(
            average_precision={first: precision.first, second: precision.second},
            difference=difference,
            difference_low=low,
            difference_high=high,
            better=none if not result.is_enough or low <= 0 <= high else result.versions[1 if low > 0 else 0],
        ) %}
        {% for row in fraudsql.fetch(fraudsql._equal_budgets(ranked)) %}
            {% do result.budgets.append({
                "alerts": row.alerts,
                "as_raised_by": result.versions[row.side - 1],
                "frauds_caught": {first: row.frauds_1, second: row.frauds_2},
                "caught_amount": {first: row.amount_1, second: row.amount_2} if found.currencies <= 1 and row.has_amounts else none,
            }) %}
        {% endfor %}
    {% endif %}
    {% do fraudsql.drop_work_tables() %}
    {{ return(result) }}
{% endmacro %}


{#
    Each row with its `place` under either model, and the number of frauds that score above it.
    A model sees its own history and, where that ends sooner, the rest of the other's.
#}
{% macro _ranked_by_both(models, rows) %}
    {% set scores = [] %}
    {% for model in models %}
        {% set own, other = fraudsql.text(model.history_key), fraudsql.text(models[loop.revindex0].history_key) %}
        {% set history = (
            "{0} where history_key = {1} or history_key = {2}"
            ~ " and time_seconds > (select max(time_seconds) from {0} where history_key = {1})"
        ).format(fraudsql.live("version_history"), own, other) %}
        {% do scores.append(fraudsql.work_table(
            "scores_" ~ loop.index,
            fraudsql.decided_ctes(model, fraudsql.restored_rows(model, rows, {"fraudsql_row": "row_key"}), history)
            ~ " select fraudsql_source_row.fraudsql_row as row_key, score, is_flagged from decided",
        )) %}
    {% endfor %}
    select
        is_fraud,
        abs(amount) as amount,
        min(row_key) over (partition by coalesce(card, transaction_id)) as case_key
        {%- for side in [1, 2] %}
            ,
            scores_{{ side }}.is_flagged as is_flagged_{{ side }},
            row_number() over (order by scores_{{ side }}.score desc, row_key) as place_{{ side }},
            sum(is_fraud) over (order by scores_{{ side }}.score desc)
            - sum(is_fraud) over (partition by scores_{{ side }}.score) as above_{{ side }}
        {%- endfor %}
    from {{ rows }} as compared
    inner join {{ scores[0] }} as scores_1 using (row_key)
    inner join {{ scores[1] }} as scores_2 using (row_key)
{% endmacro %}


{% macro _equal_budgets(ranked) %}
    with
        budgets as (
            {%- for side in [1, 2] %}
                {{ "union all" if not loop.first }}
                select {{ side }} as side, count(*) as alerts
                from {{ ranked }}
                where is_flagged_{{ side }}
            {%- endfor %}
        )

    select
        side,
        alerts,
        count(amount) > 0 as has_amounts
        {%- for side in [1, 2] %}
            ,
            count(case when place_{{ side }} <= alerts then 1 end) as frauds_{{ side }},
            round(
                coalesce(sum(case when place_{{ side }} <= alerts then amount end), 0), 6
            ) as amount_{{ side }}
        {%- endfor %}
    from budgets
    cross join {{ ranked }}
    where is_fraud = 1
    group by side, alerts
    order by side
{% endmacro %}
