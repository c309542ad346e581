{#
    Logs the rows of a table of decided_rows() that are not logged yet, and stops at a reused
    id. `column_names` are all those that the batch came with, and `changes` those that
    check_batch() let through.
#}
{% macro log_decisions(model, rows, column_names, changes) %}
    {% for found in fraudsql.fetch(fraudsql._reused_id(model, rows)) %}
        {% do fraudsql.fail(
            "the id " ~ fraudsql.masked(found.id)[:60] ~ " " ~ found.problem
            ~ ", so nothing of these rows is stored. Give each transaction an id of its own."
        ) %}
    {% endfor %}
    {% set name = fraudsql.fetch_one(fraudsql._fingerprint(model, rows)).batch %}
    {% set batch = fraudsql.text(name) %}
    {% set inputs = fraudsql.kept_columns(rows, true) %}
    {% do fraudsql.append("decisions", fraudsql._new_entries(model, rows, batch, inputs), inputs) %}
    {% do fraudsql.append("batches", "select {0}, {1}, {2}, {3}, {4}".format(
        batch,
        fraudsql.text(tojson(column_names)),
        fraudsql.text(model.training),
        fraudsql.text(tojson(changes | list)),
        fraudsql.dialect().now(),
    )) %}
    {% for words in changes.values() %}
        {% do fraudsql.say("accepted for this version: " ~ words ~ ".") %}
    {% endfor %}
    {% do fraudsql.say("logged as batch {0}. `fraudsql undo {0}` withdraws it.".format(name)) %}
    {{ return(name) }}
{% endmacro %}


{#
    A SELECT of decided_rows(), each with the score, decision and rule that this model logged for it,
    if it did. Where the history has since moved the score, `logged_at` says when that was.
#}
{% macro as_logged(model, rows, span) %}
    {% set facts = fraudsql.fact_types() | list %}
    {# Without history and rules, a row's decision can't move. #}
    {% set can_move = model.reads_history or fraudsql.next_number("rules", "revision") > 1 %}
    with
        incoming as (select * from {{ rows }} as decided),

        logged as (
            select *
            from {{ fraudsql.standing("decisions") }} as standing
            where
                {{ fraudsql.is_logged_by(model) if can_move else "false" }}
                and {{ fraudsql.may_be_within(span) }}
        ),

        by_facts as (
            select
                {{ facts | join(", ") }},
                values_hash,
                min_by(score, decided_at) as score,
                min_by(decision, decided_at) as decision,
                min_by(coalesce(rule, ''), decided_at) as rule,
                min(decided_at) as decided_at
            from logged
            where
                time_seconds between (select min(time_seconds) from incoming where id is null) and (
                    select max(time_seconds) from incoming where id is null
                )
            group by {{ facts | join(", ") }}, values_hash
        )

    select
        incoming.{{ fraudsql.dialect().all_except("score, decision, rule") }},
        coalesce(logged.score, by_facts.score, incoming.score) as score,
        coalesce(logged.decision, by_facts.decision, incoming.decision) as decision,
        case
            when logged.id is not null
            then logged.rule
            else nullif(coalesce(by_facts.rule, incoming.rule), '')
        end as rule,
        case
            when coalesce(logged.score, by_facts.score) <> incoming.score
            then coalesce(logged.decided_at, by_facts.decided_at)
        end as logged_at
    from incoming
    left join logged on incoming.id = logged.id
    left join
        by_facts on incoming.id is null
        {%- for name in facts + ["values_hash"] %}
            and incoming.{{ name }} is not distinct from by_facts.{{ name }}
        {%- endfor %}
{% endmacro %}


{% macro is_logged_by(model) %}
    {{ return("version = {0} and detector = {1}".format(model.version, fraudsql.text(model.detector))) }}
{% endmacro %}


{# Values other than the facts can be compared only between two scorings by one model. #}
{% macro _reused_id(model, rows) %}
    {% set facts = fraudsql.fact_types() | list %}
    with
        earlier as (
            select
                id,
                {{ facts | join(", ") }},
                case when {{ fraudsql.is_logged_by(model) }} then values_hash end as values_hash
            from {{ fraudsql.standing("decisions") }} as standing
            union all
            select id, {{ facts | join(", ") }}, null
            from {{ fraudsql.stored("history") }}
            where history_key = {{ fraudsql.text(model.history_key) }}
        ),

        problems as (
            select id, 'comes more than once' as problem
            from {{ rows }}
            where id is not null
            group by id
            having count(*) > 1
            union all
            select incoming.id, 'came before with other values'
            from {{ rows }} as incoming
            inner join earlier on incoming.id = earlier.id
            where
                not ({{ fraudsql.no_fact_differs("incoming", "earlier") }})
                or incoming.values_hash <> earlier.values_hash
        )

    select *
    from problems
    order by id, problem
    limit 1
{% endmacro %}


{#
    A batch's fingerprint sums its rows' hashes, each mixed with the row's place. Where rows have a
    past, their facts alone tell them apart, and so every model gives a batch the same fingerprint.
#}
{% macro _fingerprint(model, rows) %}
    {% set prime = fraudsql.hash_prime() %}
    {% set hash = "cast(facts_hash as bigint)"
        ~ ("" if fraudsql.has_past(fraudsql.by_role(model.source_columns)) else " + values_hash") %}
    select
        substr(
            md5(concat_ws(' ', count(*), sum(hash), sum(hash * place % {{ prime }}))), 1, 12
        ) as batch
    from
        (
            select ({{ hash }}) % {{ prime }} as hash, row_number % {{ prime }} as place
            from {{ rows }}
        ) as hashed
{% endmacro %}


{# `is_first` marks the one entry of a transaction that joins the history. #}
{% macro _new_entries(model, rows, batch, inputs) %}
    {% set log = "(select * from {0} as standing where {1})".format(
        fraudsql.standing("decisions"), fraudsql.may_be_within(fraudsql.time_span(rows))
    ) %}
    with
        by_this_model as (
            select id, batch from {{ log }} as standing where {{ fraudsql.is_logged_by(model) }}
        ),

        -- Without ids, a batch is logged whole or not at all.
        unlogged as (
            select incoming.*
            from {{ rows }} as incoming
            left join (select distinct id from by_this_model) as seen on incoming.id = seen.id
            where
                seen.id is null
                and (
                    incoming.id is not null
                    or (select count(*) from by_this_model where id is null and batch = {{ batch }})
                    = 0
                )
        )

    select
        id,
        row_number,
        score,
        decision,
        {{ fraudsql.fact_types() | join(", ") }},
        {{ batch }},
        {{ model.version }},
        {{ fraudsql.text(model.detector) }},
        values_hash,
        {%- if fraudsql.has_past(fraudsql.by_role(model.source_columns)) %}
            not exists (
                select 1
                from {{ log }} as earlier
                where {{ fraudsql.same_transaction("earlier", "unlogged") }}
            ),
        {%- else %} true,
        {%- endif %}
        {{ fraudsql.dialect().now() }},
        rule
        {%- for column in inputs %}, {{ column.stored_name }} {%- endfor %}
    from unlogged
{% endmacro %}
