{# The two tables that outlive an install. Their indexes are constraints, so making them again takes no lock. #}
{% macro postgres_kept_tables() %}
    {% set script -%}
create table if not exists fraudsql_history (
    row_id bigint generated always as identity primary key,
    id text,
    time_seconds float8 not null,
    amount float8,
    card text,
    merchant text,
    currency text,
    is_fraud int,
    label_seconds float8,
    inputs jsonb not null,
    has_feedback boolean not null default false,
    unique (id, row_id)
);

create table if not exists fraudsql_decisions (
    id text primary key,
    score float8 not null,
    decision text not null,
    rule text,
    version int not null,
    detector text not null,
    decided_at timestamptz not null default clock_timestamp(),
    time_seconds float8,
    amount float8,
    card text,
    merchant text,
    payment jsonb not null,
    features jsonb not null
) with (toast_tuple_target = 8160);
    {%- endset %}
    {{ return(script) }}
{% endmacro %}


{#
    Loads the version's history, and finds what it changes in the one that is there. Rows are matched
    by their facts, as in a batch, and copies in the order of their ids.
#}
{% macro postgres_shipped_history(model) %}
    {% set inputs = [] %}
    {% for name in fraudsql.needed_history(model) if name.startswith(("number_", "text_")) %}
        {% do inputs.append("'{0}', {0}".format(name)) %}
    {% endfor %}
    {% set copy = "row_number() over (partition by time_seconds, amount, card, merchant order by id) as copy" %}
    {% set script -%}
create temporary table fraudsql_shipped (
    id text, time_seconds float8, amount float8, card text, merchant text, currency text,
    is_fraud int, label_seconds float8, inputs jsonb
) on commit drop;
{{ fraudsql.postgres_copy(
    "fraudsql_shipped",
    ["transaction_id" if "id" in fraudsql.by_role(model.source_columns) else "null"] + fraudsql.fact_types() | list
        + ["is_fraud", "label_seconds", "json_object(" ~ inputs | join(", ") ~ ")"],
    "(select * from {0} where history_key = {1} and time_seconds is not null order by time_seconds)".format(
        fraudsql.live("version_history"), fraudsql.text(model.history_key)
    ),
) }}
analyze fraudsql_shipped;

create temporary table fraudsql_changes on commit drop as
select kept.row_id, shipped.*
from (select *, {{ copy }} from fraudsql_shipped) as shipped
left join (select *, {{ copy }} from fraudsql_history) as kept
    on shipped.time_seconds = kept.time_seconds
    and (shipped.amount, shipped.card, shipped.merchant, shipped.copy)
    is not distinct from (kept.amount, kept.card, kept.merchant, kept.copy)
where
    kept.row_id is null
    or not kept.inputs @> jsonb_strip_nulls(shipped.inputs)
    or kept.id is null and shipped.id is not null
    or kept.currency is null and shipped.currency is not null
    or not kept.has_feedback
    and (shipped.is_fraud, shipped.label_seconds) is distinct from (kept.is_fraud, kept.label_seconds);
    {%- endset %}
    {{ return(script) }}
{% endmacro %}


{# A verdict that PostgreSQL was given stands, whatever label an install brings. #}
{% macro postgres_merge_history() %}
    {% set script -%}
update fraudsql_history as kept
set
    id = coalesce(kept.id, changes.id),
    currency = coalesce(kept.currency, changes.currency),
    is_fraud = case when kept.has_feedback then kept.is_fraud else changes.is_fraud end,
    label_seconds = case when kept.has_feedback then kept.label_seconds else changes.label_seconds end,
    inputs = kept.inputs || jsonb_strip_nulls(changes.inputs)
from fraudsql_changes as changes
where kept.row_id = changes.row_id;

insert into fraudsql_history (id, time_seconds, amount, card, merchant, currency, is_fraud, label_seconds, inputs)
select id, time_seconds, amount, card, merchant, currency, is_fraud, label_seconds, jsonb_strip_nulls(inputs)
from fraudsql_changes as changes
where row_id is null
order by time_seconds;
    {%- endset %}
    {{ return(script) }}
{% endmacro %}
