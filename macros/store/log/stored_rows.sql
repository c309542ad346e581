{#
    A SELECT of each transaction that the store has the inputs of, once: the rows of a model's
    training, with their labels, and the logged rows that are not among them, with `decided_at`.
#}
{% macro stored_transactions(model) %}
    {% set facts = fraudsql.fact_types() | join(", ") %}
    {% set trained = fraudsql.kept_columns(fraudsql.stored("history")) | map(attribute="stored_name") | list %}
    {% set logged = fraudsql.kept_columns(fraudsql.stored("decisions")) | map(attribute="stored_name") | list %}
    {% set names = (trained + logged) | unique | list %}
    with
        trained as (
            select *
            from {{ fraudsql.stored("history") }}
            where history_key = {{ fraudsql.text(model.history_key) }}
        ),

        logged as (
            select
                *,
                row_number() over (partition by transaction_id order by decided_at) as fraudsql_turn
            from ({{ fraudsql.logged_entries() }}) as entries
            where is_first
        )

    select
        transaction_id,
        id,
        {{ facts }},
        is_fraud,
        label_seconds,
        cast(null as timestamp) as decided_at
        {%- for name in names %}
            , {{ name if name in trained else "null" }} as {{ name }}
        {%- endfor %}
    from trained
    union all
    select
        transaction_id,
        id,
        {{ facts }},
        null,
        null,
        decided_at
        {%- for name in names %}, {{ name if name in logged else "null" }} {%- endfor %}
    from logged
    anti join trained on {{ fraudsql.same_transaction("trained", "logged") }}
    where fraudsql_turn = 1
{% endmacro %}


{# A SELECT of the decisions that stand, with their transaction_id and all that the log keeps of them. #}
{% macro logged_entries() %}
    {% set kept = fraudsql.kept_columns(fraudsql.stored("decisions"), true) | map(attribute="stored_name") | list %}
    select {{ fraudsql.logged_key() }} as transaction_id, *
    from {{ fraudsql.standing("decisions", kept) }} as standing
{% endmacro %}


{% macro last_batch_columns() %}
    {{ return(fromjson(fraudsql.fetch_one(
        "select column_names from " ~ fraudsql.standing("batches") ~ " as batches order by logged_at desc limit 1"
    ).get("column_names", "[]"))) }}
{% endmacro %}
