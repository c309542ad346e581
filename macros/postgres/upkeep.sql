{# The functions that keep fraudsql_events and fraudsql_totals up to date, and a rebuild if their layout or the history has changed. #}
{% macro postgres_events(plan, pg) %}
    {% set layout = fraudsql.postgres_layout(plan) %}
    {% set rebuild = fraudsql._rebuild(plan, layout, pg) %}
    {% set fingerprint = "Its events have the layout " ~ local_md5(rebuild) %}
    {% set script -%}
{%- for suffix in ["", "_next"] %}
create or replace function fraudsql_refresh{{ suffix }}(fraudsql_row_id bigint) returns void language plpgsql
{{ fraudsql.postgres_settings() }}
as {{ fraudsql.postgres_body(fraudsql._refresh(plan, layout, pg, suffix)) }};
{%- endfor %}

create or replace function fraudsql_rebuild() returns void language plpgsql
set search_path from current set jit = off set work_mem = '256MB' set maintenance_work_mem = '256MB' set extra_float_digits = 1
as {{ fraudsql.postgres_body(rebuild) }};

do $$ begin
    if exists (table fraudsql_changes)
        or obj_description('fraudsql_history'::regclass, 'pg_class') is distinct from '{{ fingerprint }}'
    then
        analyze fraudsql_history;
        comment on table fraudsql_history is '{{ fingerprint }}';
        perform fraudsql_rebuild();
    end if;
end $$;
    {%- endset %}
    {{ return(script) }}
{% endmacro %}


{#
    Builds the tables beside those in use, while payments go on and verdicts wait. It then catches
    up with those payments, and stops them only for the last few and the swap.
#}
{% macro _rebuild(plan, layout, pg) %}
    {% set catch_up -%}
    perform fraudsql_refresh_next(row_id) from (
        select row_id from fraudsql_history as kept
        where not exists (select from fraudsql_events_next as events where events.row_id = kept.row_id) offset 0
    ) as missing
    {%- endset %}
    {% set body %}
declare
    missed bigint;
begin
    perform pg_advisory_xact_lock({{ fraudsql.postgres_install_lock() }});
    {%- if plan.measures %}
    create table fraudsql_events_next as {{ fraudsql._events_select(plan, layout, pg) }} order by moment;
    create index on fraudsql_events_next (row_id);
    {%- for index in fraudsql._event_indexes(plan, layout) %}
    create index on fraudsql_events_next {{ index }};
    {%- endfor %}
    analyze fraudsql_events_next;
    {%- if layout.totals %}
    create table fraudsql_totals_next with (fillfactor = 90) as
    {{ fraudsql._bucket_sums(layout, "(select 1 as sign, * from fraudsql_events_next)") }};
    alter table fraudsql_totals_next add primary key (entity, key, bucket, currency);
    analyze fraudsql_totals_next;
    {%- endif %}
    for pass in 1..10 loop
        {{ catch_up }};
        get diagnostics missed = row_count;
        exit when missed < 100;
    end loop;
    {%- endif %}

    lock table fraudsql_decisions in exclusive mode;
    {{ catch_up ~ ";" if plan.measures }}
    drop table if exists fraudsql_events, fraudsql_totals;
    alter table if exists fraudsql_events_next rename to fraudsql_events;
    alter table if exists fraudsql_totals_next rename to fraudsql_totals;
end
    {% endset %}
    {{ return(body) }}
{% endmacro %}


{# Works out the events of one row of the history and of its card again, and writes those that differ. #}
{% macro _refresh(plan, layout, pg, suffix) %}
    {% set events = "fraudsql_events" ~ suffix %}
    {% set body %}
#variable_conflict use_column
declare
    fraudsql_rows bigint[] := array[fraudsql_row_id];
begin
    {%- if plan.measures %}
    {%- if fraudsql.postgres_depends_on_card(plan) %}
    fraudsql_rows := fraudsql_rows || array(
        select row_id from {{ events }}
        where key_card = (select {{ pg.sql(plan.terms.key_card) }} from fraudsql_history where row_id = fraudsql_row_id)
    );
    {%- endif %}
    with
    fresh as ({{ fraudsql._events_select(plan, layout, pg, "where row_id = any(fraudsql_rows)") }}),
    stale as (select * from {{ events }} where row_id = any(fraudsql_rows)),
    changed as (
        select array_agg(row_id) as row_ids
        from ((table fresh except all table stale) union all (table stale except all table fresh)) as differing
    ),
    removed as (delete from {{ events }} where row_id = any((table changed)::bigint[]) returning *),
    added as (insert into {{ events }} select * from fresh where row_id = any((table changed)::bigint[]) returning *)
    {{ fraudsql.postgres_add_to_totals(layout, "(select 1 as sign, * from added union all select -1, * from removed)", suffix)
        or "select null into fraudsql_rows" }};
    {%- endif %}
end
    {% endset %}
    {{ return(body) }}
{% endmacro %}
