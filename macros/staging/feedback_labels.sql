{#
    The feedback on the source's rows, or none: `labels` is a relation with fraudsql_verdict, and
    `on` joins it. It is `selective` if it covers under half of the rows that `is_fraud` leaves open.
#}
{% macro feedback_labels(source, columns, is_fraud) %}
    {% set verdicts = fraudsql.local_ref("verdicts") %}
    {% set total = fraudsql.fetch_one("select count(*) as total from " ~ verdicts).total %}
    {% if not (total and fraudsql.has_rows()) %} {{ return(none) }} {% endif %}

    {% set roles = fraudsql.by_role(columns) %}
    {% if not fraudsql.has_labels(roles) or not ("id" in roles or fraudsql.has_past(roles)) %}
        {% do fraudsql.say("the feedback is not used: it needs a table with labels, and with an id"
            ~ " column or a time and a card or merchant.") %}
        {{ return(none) }}
    {% endif %}
    {% set feedback = fraudsql._verdicts_by_id(source, columns, verdicts) if "id" in roles
        else fraudsql._verdicts_by_facts(columns, verdicts) %}

    {% set query %}
        select
            count(fraudsql_verdict) as used,
            avg(case when {{ is_fraud }} is null then cast(fraudsql_verdict is not null as int) end) as cover
        from {{ source }}
        left join {{ feedback.labels }} as feedback on {{ feedback.on }}
    {% endset %}
    {% set found = fraudsql.fetch_one(query) %}
    {% do fraudsql.say("feedback labels " ~ found.used ~ " of the rows." ~ (
        " The other " ~ (total - found.used) ~ " verdicts are on rows outside this table." if total > found.used else ""
    )) %}
    {{ return(dict(feedback, selective=(found.cover or 0) < 0.5)) }}
{% endmacro %}


{# Another table may use the same ids, so the facts must bear an id out. #}
{% macro _verdicts_by_id(source, columns, verdicts) %}
    {% set id = fraudsql.as_key(fraudsql.by_role(columns).id) %}
    {% set labels %}
        (
            select given.id as fraudsql_judged_id, max_by(is_fraud, recorded_at) as fraudsql_verdict
            from (select {{ id }} as id, {{ fraudsql.select_list(fraudsql.facts(columns)) }} from {{ source }}) as given
            inner join {{ verdicts }} as verdicts on given.id = verdicts.id
            where
                {{ fraudsql.no_fact_differs("given", "verdicts") }}
                and (
                    coalesce({% for fact in fraudsql.fact_types() %}given.{{ fact }} = verdicts.{{ fact }}, {% endfor %}false)
                    or verdicts.{{ fraudsql.fact_types() | join(" is null and verdicts.") }} is null
                )
            group by given.id
        )
    {% endset %}
    {{ return({"labels": labels, "on": id ~ " = fraudsql_judged_id"}) }}
{% endmacro %}


{% macro _verdicts_by_facts(columns, verdicts) %}
    {% set names, conditions = [], [] %}
    {% for name, value in fraudsql.facts(columns).items() %}
        {% do names.append(name ~ " as fraudsql_judged_" ~ name) %}
        {% do conditions.append("(" ~ value ~ ")" ~ (" = " if loop.first else " is not distinct from ")
            ~ "fraudsql_judged_" ~ name) %}
    {% endfor %}
    {{ return({
        "labels": "(select {0}, max(is_fraud) as fraudsql_verdict from {1} group by {2})".format(
            names | join(", "), verdicts, fraudsql.fact_types() | join(", ")
        ),
        "on": conditions | join(" and "),
    }) }}
{% endmacro %}


{# A fact that either row lacks doesn't count. #}
{% macro no_fact_differs(one, other) %}
    {% set tests = [] %}
    {% for fact in fraudsql.fact_types() %}
        {% do tests.append("coalesce({0}.{2} = {1}.{2}, true)".format(one, other, fact)) %}
    {% endfor %}
    {{ return(tests | join(" and ")) }}
{% endmacro %}
