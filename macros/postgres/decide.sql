{# The function that decides on a payment and stores it, and the tables of levels and lists that it reads. #}
{% macro postgres_decide(model, plan, pg) %}
    {% set saved, layout = pg.parts(fraudsql.saved_text(model, "duckdb_sql")), fraudsql.postgres_layout(plan) %}
    {% set id, roles = fraudsql.postgres_id(model), fraudsql.by_role(model.source_columns) %}
    {% set inputs, features, steps = {}, {}, fraudsql.formula_steps(plan) %}
    {% for column in fraudsql.stored_inputs(fraudsql.batch_columns(model)) %}
        {% do inputs.update({column.stored_name: fraudsql.staged_value(column)}) %}
    {% endfor %}
    {% for column in fraudsql.stored_inputs(fraudsql.other_columns(model)) if not column.is_left_out %}
        {% do inputs.update({column.stored_name: fraudsql.other_value(column)}) %}
    {% endfor %}
    {% for feature in fraudsql.saved_features(model) %}
        {% do features.update({feature.feature: feature.feature}) %}
    {% endfor %}

    {% set body %}
#variable_conflict use_column
<<fraudsql_call>>
declare
    given fraudsql_payment := fraudsql_read(fraudsql_json);
    facts record;
    outcome record;
    logged fraudsql_decisions;
    added_row bigint;
begin
    with fraudsql_input as (select (fraudsql_call.given).*)
    select facts.*, jsonb_strip_nulls(to_jsonb(inputs)) as inputs into facts
    from
        ({{ pg.sql("select " ~ fraudsql.select_list(dict(fraudsql.facts(model.source_columns), id=fraudsql.as_key(id))) ~ " from fraudsql_input") }}) as facts,
        ({{ pg.sql("select " ~ fraudsql.select_list(inputs or {"nothing": "null"}) ~ " from fraudsql_input") }}) as inputs;
    if facts.id is null then
        raise invalid_parameter_value using message = {{ pg.text("fraudsql: " ~ id.name ~ " must not be empty.") }};
    {%- if "time" in roles %}
    elsif abs(facts.time_seconds) > 1e12 then
        raise invalid_parameter_value using message = {{ pg.text("fraudsql: " ~ roles.time.name ~ " is too large to be a time.") }};
    {%- endif %}
    end if;

    perform pg_advisory_xact_lock(hashtextextended(facts.id, 1));
    select * into logged from fraudsql_decisions where id = facts.id;
    if found then
        if logged.time_seconds <> facts.time_seconds or logged.amount <> facts.amount
            or logged.card <> facts.card or logged.merchant <> facts.merchant
        then
            raise unique_violation using message = {{ pg.text("fraudsql: this " ~ id.name ~ " came before with other values.") }};
        end if;
        return logged;
    end if;

    -- A card's payments take turns, so each sees the one before.
    perform pg_advisory_xact_lock(hashtextextended(facts.card, 2));
    insert into fraudsql_history (id, time_seconds, amount, card, merchant, currency, inputs)
    select facts.id, facts.time_seconds, facts.amount, facts.card, facts.merchant, facts.currency, facts.inputs
    where facts.time_seconds is not null
        and not exists (select from fraudsql_history where id = facts.id and time_seconds = facts.time_seconds)
    returning row_id into added_row;

    with
    fraudsql_input as (select (fraudsql_call.given).*, fraudsql_call.given as fraudsql_source_row offset 0),
    staged as ({{ saved.staged }}),
    events as (select *, 1 as uses, 0 as frauds, 0 as links, null::float8 as label_seconds from staged),
    with_row_features as ({{ saved.with_row_features }}),
    measured as materialized (
        select *, {{ fraudsql._is_plain(plan) }} as fraudsql_is_plain
        from ({{ fraudsql.postgres_look_ups(
            pg.sql("select * from " ~ fraudsql.with_steps("with_row_features", [plan.terms])), plan, layout, pg
        ) }}) as this
    ),
    made as ({{ pg.unguarded_sql("select * from " ~ fraudsql.with_steps("measured", steps[:1])) }}),
    transactions as ({{ pg.sql("select * from " ~ fraudsql.with_steps("made", steps[1:])) }}),
    encodings as not materialized (table fraudsql_encodings),
    features as ({{ saved.features }}),
    scored as ({{ saved.select }} offset 0),
    decided as materialized (select *, {{ pg.sql(fraudsql.decision("score", model)) }} as decision from scored)
    {%- if plan.measures %},
    added as (
        insert into fraudsql_events
        select fraudsql_call.added_row, event.*
        from ({{ pg.unguarded_sql("select " ~ fraudsql.postgres_event_columns(layout) ~ " from measured where fraudsql_is_plain") }}) as event
        where fraudsql_call.added_row is not null
        returning *
    )
    {%- endif %}
    {%- if layout.totals %},
    summed as ({{ fraudsql.postgres_add_to_totals(layout, "(select 1 as sign, * from added)") }})
    {%- endif %}
    select
        fraudsql_score as score,
        fraudsql_decision as decision,
        fraudsql_rule as rule,
        (select fraudsql_is_plain from measured) as is_plain,
        (select to_jsonb(used) from (select {{ features | join(", ") }} from decided) as used) as features
    into outcome
    from ({{ pg.sql(fraudsql.ruled_select(model)) }}) as ruled;

    if added_row is not null and not outcome.is_plain then
        perform fraudsql_refresh(added_row);
    end if;
    insert into fraudsql_decisions
    values (
        facts.id, outcome.score, outcome.decision, outcome.rule, {{ model.version }}, {{ pg.text(model.detector) }}, default,
        facts.time_seconds, facts.amount, facts.card, facts.merchant, to_jsonb(given), outcome.features
    )
    returning * into logged;
    return logged;
end
    {% endset %}
    {% set script -%}
create table if not exists fraudsql_encodings (staged_name text, part int, level text, value float8, primary key (staged_name, level, part));
create table if not exists fraudsql_rule_values (revision int, value text, primary key (revision, value));
truncate fraudsql_encodings, fraudsql_rule_values;
{%- if saved.encodings %}
insert into fraudsql_encodings {{ saved.encodings }};
{%- endif %}
{{ fraudsql.postgres_copy("fraudsql_rule_values", ["revision", "value"], "{0} where revision in ({1})".format(
    fraudsql.stored("rule_values"), model.rules | map(attribute="revision") | join(", ") or "null"
)) }}
analyze fraudsql_encodings, fraudsql_rule_values;

create or replace function fraudsql_is_listed(revision int, value text) returns boolean language plpgsql stable as $$
begin
    return exists (select from fraudsql_rule_values as listed where listed.revision = $1 and listed.value = $2);
end $$;

create or replace function fraudsql_decide(fraudsql_json jsonb) returns fraudsql_decisions language plpgsql
{{ fraudsql.postgres_settings() }}
as {{ fraudsql.postgres_body(body) }};
    {%- endset %}
    {{ return(script) }}
{% endmacro %}


{# Whether a payment adds one event and changes no other: its card has no later event, and no fraud to link it to. #}
{% macro _is_plain(plan) %}
    {% set since = "this.moment - " ~ (fraudsql.span_microseconds("delay") + fraudsql.span_microseconds("30d")) %}
    {{ return("not exists (select from fraudsql_events as past where past.key_card = this.key_card and {0})".format(
        "past.moment >= " ~ since ~ " and (past.moment > this.moment or past.frauds = 1)" if plan.has_links
        else "past.moment > this.moment"
    ) if fraudsql.postgres_depends_on_card(plan) else "true") }}
{% endmacro %}


{# Runs each rule, and then a payment that is rolled back. So what can't run stops the install, and never a payment. #}
{% macro postgres_trial(model, pg) %}
    {% set features = [] %}
    {% for feature in fraudsql.rule_inputs(model.rules, "feature") %}
        {% do features.append(", null::float8 as " ~ pg.name("fraudsql_features." ~ feature.name)) %}
    {% endfor %}
    {% set id, payment = fraudsql.postgres_id(model), {} %}
    {% for name in model.input_columns | list + fraudsql.rule_columns(model) | map(attribute="name") | list %}
        {% do payment.update({name: none}) %}
    {% endfor %}
    {% for part in id.get("parts", [id]) %} {% do payment.update({part.name: "-1"}) %} {% endfor %}
    {% set body %}
begin
    {%- for rule in model.rules %}
    begin
        perform from (
            with decided as (
                select 0::float8 as score, 'allow' as decision, null::fraudsql_payment as fraudsql_source_row{{ features | join }}
            )
            {{ pg.sql(fraudsql.ruled_select(dict(model, rules=[rule]))) }}
        ) as tried;
    exception when others then
        raise 'fraudsql: the rule % can''t run on PostgreSQL: %', {{ pg.text(rule.name) }}, sqlerrm;
    end;
    {%- endfor %}
    begin
        perform fraudsql_decide({{ pg.text(tojson(payment)) }}), fraudsql_refresh(0);
        raise sqlstate 'FS000';
    exception when sqlstate 'FS000' then null;
    end;
end
    {% endset %}
    {{ return("do " ~ fraudsql.postgres_body(body) ~ ";") }}
{% endmacro %}
