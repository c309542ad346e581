{# Adds the verdicts that are new or changed. Nothing, not even --full-refresh, drops old ones. #}
{% materialization revised, default %}
    {% set relation = fraudsql.kept_table(this.identifier) %}
    {% set now = fraudsql.dialect().now() %}
    {% do fraudsql.create_if_missing(
        relation,
        "select *, 1 as revision, " ~ now ~ " as recorded_at from (" ~ sql ~ ") as given where false",
    ) %}

    {% if fraudsql.setting("feedback") is not none %}
        {% set query %}
            select given.*, coalesce(verdicts.revision, 0) + 1 as revision, {{ now }} as recorded_at
            from ({{ sql }}) as given
            left join {{ fraudsql.verdicts(relation) }} as verdicts on {{ fraudsql.is_verdict_on("given") }}
            where given.is_fraud is distinct from verdicts.is_fraud
        {% endset %}
        {% set changes = fraudsql.work_table("changes", query) %}
        {% do fraudsql.run("insert into " ~ relation ~ " select * from " ~ changes) %}
        {% set counts = fraudsql.fetch_one(
            "select count(*) as total, coalesce(sum(is_fraud), 0) as frauds from " ~ changes
        ) %}
        {% do fraudsql.say("new verdicts recorded: {0} fraud, {1} authentic.".format(
            counts.frauds, counts.total - counts.frauds
        )) %}
    {% endif %}
    {{ return(fraudsql.finish(relation)) }}
{% endmaterialization %}


{# The latest verdict on each transaction. #}
{% macro verdicts(feedback) %}
    (
        select *
        from
            (
                select
                    *,
                    row_number() over (
                        partition by transaction_id, id, case when id is null then time_seconds end
                        order by revision desc
                    ) as recency
                from {{ feedback }}
            ) as revisions
        where recency = 1
    )
{% endmacro %}


{# A row number means another row in another file, so without an id the time must agree too. #}
{% macro is_verdict_on(rows) %}
    {{ return((
        "verdicts.transaction_id = {0}.transaction_id and verdicts.id is not distinct from {0}.id"
        ~ " and (verdicts.id is not null or verdicts.time_seconds is not distinct from {0}.time_seconds)"
    ).format(rows)) }}
{% endmacro %}


{#
    For training: {"labels": a relation with fraudsql_verdict, "on": its join to the source}, or none.
    Verdicts are matched by id or, without one, by time, amount, card and merchant. They are
    `selective` if they cover under half of the rows that the label `is_fraud` leaves open.
#}
{% macro feedback_labels(source, columns, is_fraud) %}
    {% set feedback = fraudsql.if_built(fraudsql.judged(ref("fraudsql", "feedback"))) %}
    {% set total = fraudsql.fetch_one(
        "select count(distinct transaction_id) as total from " ~ feedback
    ).total if feedback else 0 %}
    {% if not total %} {{ return(none) }} {% endif %}

    {% set roles = fraudsql.by_role(columns) %}
    {% if not fraudsql.has_labels(roles) or not ("id" in roles or fraudsql.has_past(roles)) %}
        {% do fraudsql.say("the feedback is not used: it needs a table with labels, and with an id"
            ~ " column or a time and a card or merchant.") %}
        {{ return(none) }}
    {% endif %}

    {% set staged = fraudsql.staged_values(columns) %}
    {% set keys = {"id": fraudsql.as_key(roles.id)} if "id" in roles else {
        "time_seconds": staged.time_seconds,
        "amount": staged.amount,
        "card": staged.card,
        "merchant": staged.merchant,
    } %}
    {% set names, conditions = [], [] %}
    {% for name, value in keys.items() %}
        {% do names.append(name ~ " as fraudsql_judged_" ~ name) %}
        {% do conditions.append("(" ~ value ~ ")" ~ (" = " if loop.first else " is not distinct from ")
            ~ "fraudsql_judged_" ~ name) %}
    {% endfor %}
    {% set labels = "(select {0}, max(is_fraud) as fraudsql_verdict from {1} as verdicts group by {2})".format(
        names | join(", "), fraudsql.verdicts(feedback) | trim, keys | join(", ")
    ) %}

    {% set query %}
        select
            count(fraudsql_verdict) as used,
            avg(case when {{ is_fraud }} is null then cast(fraudsql_verdict is not null as int) end) as cover
        from {{ source }}
        left join {{ labels }} as feedback on {{ conditions | join(" and ") }}
    {% endset %}
    {% set found = fraudsql.fetch_one(query) %}
    {% do fraudsql.say("feedback labels " ~ found.used ~ " of the rows." ~ (
        " The other " ~ (total - found.used) ~ " verdicts are on rows outside this table." if total > found.used else ""
    )) %}
    {{ return({"labels": labels, "on": conditions | join(" and "), "selective": (found.cover or 0) < 0.5}) }}
{% endmacro %}
