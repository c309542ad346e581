{#
    The rows of `decisions`, `batches` or `feedback` that have not been withdrawn, to follow a FROM.
    Decisions come with their fixed columns and the `kept` ones.
#}
{% macro standing(table, kept=[]) %}
    {% set key, moment = {
        "decisions": ("batch", "decided_at"),
        "batches": ("batch", "logged_at"),
        "feedback": ("transaction_id", "recorded_at"),
    }[table] %}
    {% set rows = "{0} as entries anti join {1} as gone on entries.{2} = gone.{2} and entries.{3} = gone.stored_at"
        .format(fraudsql.stored(table), fraudsql.stored("withdrawals"), key, moment) %}
    {% if table != "decisions" %} {{ return("(select entries.* from " ~ rows ~ ")") }} {% endif %}
    {{ return((
        "(select entries.{0}, is_first or successors.batch is not null as is_first from {1} left join {2} as successors"
        ~ " on entries.batch = successors.batch and entries.row_number = successors.row_number"
        ~ " and entries.decided_at = successors.decided_at)"
    ).format(
        (fraudsql.store_tables().decisions | list + kept) | reject("eq", "is_first") | join(", entries."),
        rows,
        fraudsql.stored("successors"),
    )) }}
{% endmacro %}


{# Withdraws what a scored batch or a feedback file added. #}
{% macro withdraw(name) %}
    {% set name = name | string | trim | lower %}
    {% set batch = fraudsql.text(name) %}
    {% set found = fraudsql.work_table("withdrawn", fraudsql._added_by(batch)) %}
    {% set counts = fraudsql.fetch_one(
        "select count(*) as total, sum(decisions) as decisions, count(transaction_id) as verdicts,"
        ~ " count(batch) as scorings from " ~ found
    ) %}
    {% do fraudsql._refuse_unknown_batch(name) if not counts.total %}

    {% do fraudsql.append(
        "withdrawals", "select batch, transaction_id, stored_at, " ~ fraudsql.dialect().now() ~ " from " ~ found
    ) %}
    {% if counts.scorings %}
        {% set successors = fraudsql.work_table("successors", fraudsql._successors()) %}
        {% do fraudsql.append("successors", "select *, " ~ fraudsql.dialect().now() ~ " from " ~ successors) %}
        {% do fraudsql.say("withdrew batch {0}: {1} decisions{2}".format(
            name,
            counts.decisions,
            ", and the {0} verdicts on them. Record those again once the rows are scored again.".format(counts.verdicts)
            if counts.verdicts else ".",
        )) %}
    {% else %}
        {% do fraudsql.say("withdrew batch {0}: {1} verdicts.".format(name, counts.verdicts)) %}
    {% endif %}
    {% do fraudsql.drop_work_tables() %}
{% endmacro %}


{# The entries to withdraw. A verdict is among them if it came in this batch, or if no other batch or training holds its transaction. #}
{% macro _added_by(batch) %}
    with
        logged as (select * from {{ fraudsql.live("decisions") }}),

        feedback as (select * from {{ fraudsql.standing("feedback") }} as standing),

        held_elsewhere as (
            select transaction_id, time_seconds
            from logged
            where batch <> {{ batch }}
            {%- for table in ["history", "cases"] %}
                union all
                select transaction_id, time_seconds
                from {{ fraudsql.stored(table) }}
            {%- endfor %}
        ),

        {%- set is_about = "feedback.transaction_id = {0}.transaction_id and feedback.time_seconds is not distinct from {0}.time_seconds" %}
        verdicts as (
            select transaction_id, recorded_at
            from feedback
            where batch = {{ batch }}
            union
            select feedback.transaction_id, recorded_at
            from feedback
            semi join logged on logged.batch = {{ batch }} and {{ is_about.format("logged") }}
            anti join held_elsewhere on {{ is_about.format("held_elsewhere") }}
        )

    select
        batch,
        {{ fraudsql.dialect().as_text("null") }} as transaction_id,
        decided_at as stored_at,
        count(*) as decisions
    from logged
    where batch = {{ batch }}
    group by batch, decided_at
    union all
    select batch, null, logged_at, 0
    from {{ fraudsql.standing("batches") }} as standing
    where batch = {{ batch }}
    union all
    select null, transaction_id, recorded_at, 0
    from verdicts
{% endmacro %}


{# Where the entry that joined the history is withdrawn, the transaction's next entry takes its place. #}
{% macro _successors() %}
    with logged as (select * from {{ fraudsql.standing("decisions") }} as standing)

    select distinct later.batch, later.row_number, later.decided_at
    from logged as later
    anti join
        logged as earlier
        on {{ fraudsql.same_transaction("earlier", "later") }}
        and (earlier.is_first or earlier.decided_at < later.decided_at)
    where not later.is_first
{% endmacro %}


{% macro _refuse_unknown_batch(name) %}
    {% set query %}
        select batch, kind, substr({{ fraudsql.dialect().as_text("max(moment)") }}, 1, 19) as stored_at
        from
            (
                select batch, 'scored' as kind, decided_at as moment from {{ fraudsql.live("decisions") }}
                union all
                select batch, 'feedback', recorded_at from {{ fraudsql.standing("feedback") }} as standing
            ) as entries
        where batch is not null
        group by batch, kind
        order by max(moment) desc
        limit 5
    {% endset %}
    {% set latest = [] %}
    {% for row in fraudsql.fetch(query) %}
        {% do latest.append("{0} ({1}, {2} UTC)".format(row.batch, row.kind, row.stored_at)) %}
    {% endfor %}
    {% do fraudsql.fail(
        "there is no batch '" ~ name[:60] ~ "', or it has been withdrawn."
        ~ (" The latest are " ~ latest | join(", ") ~ "." if latest else "")
    ) %}
{% endmacro %}
