{#
    Says what a new rule would have done on recent rows, among the model's other rules, and returns
    the counts. The version that scores runs on them again, so a value that the rule can't take
    shows now.
#}
{% macro rule_trial(rule, model) %}
    {% set recent = fraudsql.work_table("recent", fraudsql._recent_rows(model)) %}
    {% set rows = fraudsql.restored_rows(model, recent, {"fraudsql_is_fraud": "is_fraud", "fraudsql_amount": "abs(amount)"}) %}
    {% set columns = fraudsql.rule_columns(dict(model, rules=[rule])) %}
    {% set query %}
        {{ fraudsql.decided_ctes(model, rows) }},

        tried as (
            select
                fraudsql_is_fraud as is_fraud,
                fraudsql_amount as amount,
                fraudsql_rule = {{ fraudsql.text(rule.name) }} and fraudsql_decision <> fraudsql_model_decision as is_changed,
                {% for column in columns %}{{ fraudsql.quote(column.name) }} is null or {% endfor %}false as is_incomplete,
                {{ fraudsql.rule_test(rule, model) }} as is_met
            from ({{ fraudsql.ruled_select(model) }}) as ruled
        )

        select
            count(*) as transactions,
            count(case when is_incomplete then 1 end) as incomplete,
            count(case when is_met then 1 end) as matches,
            count(case when is_met and is_fraud = 1 then 1 end) as matched_frauds,
            count(case when is_changed then 1 end) as changes,
            count(case when is_changed and is_fraud = 1 then 1 end) as changed_frauds,
            coalesce(sum(case when is_changed and is_fraud = 1 then amount end), 0) as changed_fraud_amount
        from tried
    {% endset %}
    {% set found = fraudsql.fetch_one(query) %}
    {% do fraudsql.drop_work_tables() %}

    {% do fraudsql.say(
        "No recent rows are stored to try the rule on." if not found.transactions
        else ("Of {transactions:,} recent rows, the rule matches {matches:,} ({matched_frauds:,} known to be fraud)."
            ~ " It would have changed {changes:,} decisions to {action} ({changed_frauds:,} known to be fraud,"
            ~ " worth {changed_fraud_amount:,.2f}).").format(action=rule.action, **found)
    ) %}
    {% if found.incomplete %}
        {% do fraudsql.say("{0:,} of those rows have no stored value of {1}.".format(
            found.incomplete, columns | map(attribute="name") | unique | join(" or ")
        )) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{# The latest 100,000 rows of the last 30 days that the model was not fitted on, with what is known of them. #}
{% macro _recent_rows(model) %}
    with
        unfitted as (
            select *
            from ({{ fraudsql.stored_transactions(model) }}) as stored
            where
                decided_at is not null
                or transaction_id in (
                    select transaction_id
                    from {{ fraudsql.stored("cases") }}
                    where training = {{ fraudsql.text(model.training) }}
                )
        )

    select
        unfitted.{{ fraudsql.dialect().all_except("is_fraud") }},
        coalesce(verdicts.is_fraud, unfitted.is_fraud) as is_fraud
    from unfitted
    left join
        {{ fraudsql.live("verdicts") }} as verdicts on {{ fraudsql.is_verdict_on("unfitted") }}
    where
        coalesce(
            unfitted.time_seconds > (select max(time_seconds) - 30 * 86400 from unfitted), true
        )
    order by
        unfitted.time_seconds desc nulls last, unfitted.decided_at desc, unfitted.transaction_id
    limit 100000
{% endmacro %}
