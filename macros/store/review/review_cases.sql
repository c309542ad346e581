{#
    A SELECT of a relation of the review queue's rows, with what a reviewer needs: `reasons` in
    words, the card's `recent` transactions, and the input's other columns.
#}
{% macro queue_with_details(queue) %}
    {% set sql, model = fraudsql.dialect(), fraudsql.saved_model() %}
    {% set stored = "(" ~ fraudsql.stored_transactions(model) ~ ")" %}
    {% set taken, inputs = {}, {} %}
    {% for name in fraudsql.typed_columns(queue) | map(attribute="name") | list + ["reasons", "recent", "verdict", "reviewer", "note"] %}
        {% do taken.update({name: true}) %}
    {% endfor %}
    {% set in_queue = model.source_columns | selectattr("role", "in", ["id", "time", "amount", "card", "merchant"]) | map(attribute="name") | list %}
    {% for name, value in fraudsql.restored_inputs(model, stored).items() if name not in in_queue %}
        {% do inputs.update({fraudsql.unused_name(name, taken): value}) %}
    {% endfor %}

    with
        queued as (select * from {{ queue }}),

        known as (
            select transaction_id as fraudsql_row, *
            from {{ stored }} as stored
            where transaction_id in (select transaction_id from queued)
        ),

        strongest as (
            select
                row_key as transaction_id,
                {{ sql.ordered_text("words", "rank", "' | '") }} as reasons
            from ({{ fraudsql._queued_reasons(model, queue) }}) as reasons
            where rank <= 3 and share > 0
            group by row_key
        ),

        earlier as (
            select
                known.transaction_id,
                row_number() over (
                    partition by known.transaction_id
                    order by past.time_seconds desc, past.transaction_id
                ) as recency,
                concat_ws(
                    ' ',
                    {%- if fraudsql.active_version().holds_dates %}
                        substr(
                            {{ sql.as_text(sql.from_epoch_seconds("past.time_seconds")) }}, 1, 16
                        ),
                    {%- else %} {{ sql.as_text("past.time_seconds") }},
                    {%- endif %}
                    {{ sql.as_text("try_cast(past.amount as decimal(18, 2))") }},
                    upper(past.currency),
                    'at ' || past.merchant,
                    case when past.is_fraud = 1 then '(fraud)' end
                ) as words
            from known
            inner join
                {{ fraudsql.live("history") }} as past
                on known.card = past.card
                and past.time_seconds < known.time_seconds
                and past.time_seconds >= known.time_seconds - 90 * 86400
        ),

        latest as (
            select transaction_id, {{ sql.ordered_text("words", "recency", "'; '") }} as recent
            from earlier
            where recency <= 5
            group by transaction_id
        ),

        inputs as (
            select {{ fraudsql.select_list(dict(inputs, transaction_id="transaction_id")) }}
            from known
        )

    select
        queued.*,
        strongest.reasons,
        latest.recent
        {%- for name in inputs %}, inputs.{{ fraudsql.quote(name) }} {%- endfor %}
    from queued
    left join strongest on queued.transaction_id = strongest.transaction_id
    left join latest on queued.transaction_id = latest.transaction_id
    left join inputs on queued.transaction_id = inputs.transaction_id
{% endmacro %}


{# A logged row has the reasons of the model that decided it, and a training's row those of the champion. #}
{% macro _queued_reasons(champion, queue) %}
    {% set logged %}
        (
            select *
            from (
                select
                    transaction_id as fraudsql_row,
                    *,
                    row_number() over (
                        partition by transaction_id order by decided_at desc, version desc, detector
                    ) as fraudsql_recency
                from ({{ fraudsql.logged_entries() }}) as entries
                where transaction_id in (select transaction_id from {{ queue }})
            ) as queued_entries
            where fraudsql_recency = 1
        )
    {% endset %}
    {% set trained %}
        (
            select transaction_id as fraudsql_row, *
            from {{ fraudsql.stored("history") }}
            where
                history_key = {{ fraudsql.text(champion.history_key) }}
                and transaction_id in (
                    select transaction_id from {{ queue }} except select transaction_id from {{ fraudsql.live("decisions") }}
                )
        )
    {% endset %}
    {% set groups = [(champion, trained, false)] if fraudsql.fetch("select 1 as found from " ~ trained ~ " as trained limit 1") else [] %}
    {% for found in fraudsql.fetch("select distinct version, detector from " ~ logged ~ " as logged order by 1, 2") %}
        {% set model = fraudsql.saved_model(found.detector, found.version) %}
        {% do groups.append((model, "(select * from " ~ logged ~ " as logged where " ~ fraudsql.is_logged_by(model) ~ ")", true)) %}
    {% endfor %}

    select '' as row_key, 0 as rank, 0e0 as share, '' as words
    {%- for model, rows, is_logged in groups if fraudsql.saved_text(model, "features") %}
        union all
        select row_key, rank, share, words
        from ({{ fraudsql.stored_reasons(model, rows, is_logged) }}) as reasons
    {%- endfor %}
{% endmacro %}
