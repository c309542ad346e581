{{ config(materialized="gated_table") }}

{% set sql = fraudsql.dialect() %}
{% set source = fraudsql.source_relation() %}
{% set columns = fraudsql.input_columns(ref("fraudsql", "stg_columns")) %}
{% set roles = fraudsql.by_role(columns) %}
{% set separate_labels = fraudsql.separate_labels(source, roles) %}
{% set is_fraud = fraudsql.is_fraud(source, roles, separate_labels) %}
{% set with_labels = source ~ " as source" ~ (" left join " ~ separate_labels ~ " as labels on "
    ~ fraudsql.as_key(roles.id) ~ " = fraudsql_labelled_id" if separate_labels else "") %}
{% set feedback = fraudsql.feedback_labels(with_labels, columns, is_fraud) %}
{% set values = fraudsql.staged_values(columns) %}
{% set id = fraudsql.quote(roles.id.name) if "id" in roles
    else "fraudsql_row" if fraudsql.has_row_numbers(source) %}
{% set history = fraudsql.history_features(columns) %}
{% set carried = ["transaction_id", "is_fraud", "split", "is_reviewed", "row_hash"] %}
{% for name in values %} {% do carried.append(fraudsql.quote(name)) %} {% endfor %}

{% set labelled_rows %}
(
    select
        {{ id or "null" }} as transaction_id,
        {{ "coalesce(fraudsql_verdict, " ~ is_fraud ~ ")" if feedback else is_fraud }} as is_fraud,
        {{ "fraudsql_verdict is not null and " ~ is_fraud ~ " is null" if feedback.selective else "false" }}
        as is_reviewed,
        {{ fraudsql.as_word(roles.split_column) if "split_column" in roles else "null" }}
        as fraudsql_split,
        {{ fraudsql.row_hash(columns) }} as row_hash,
        {{ fraudsql.select_list(values) }}
    from {{ with_labels }}
    {%- if feedback %}
    left join {{ feedback.labels }} as feedback on {{ feedback.on }}
    {%- endif %}
)
{% endset %}

with
    labelled_rows as {{ labelled_rows }},

    split_rows as (
        select
            {%- if id %} transaction_id,
            {%- else %}
                -- A relation has no order, so a row is known by its hash and its place among
                -- equal hashes.
                concat(
                    {{ sql.as_text("row_hash") }},
                    '-',
                    {{ sql.as_text("row_number() over (partition by row_hash order by "
            ~ fraudsql.tie_breakers(columns) ~ ")") }}
                ) as transaction_id,
            {%- endif %}
            is_fraud,
            {{ fraudsql.split(source, labelled_rows, roles) }} as split,
            {{ sql.all_except("transaction_id, is_fraud, fraudsql_split") }}
        from labelled_rows
    )
    {% if history %}
        ,

        events as (
            select
                *,
                1 as uses,
                coalesce({{ fraudsql.label_for_history(roles, "split_rows") }}, 0) as frauds
            from split_rows
        )

        {{ fraudsql.select_with_history("events", carried, history) }}
{% else %} select * from split_rows
{% endif %}
