{#
    The two functions that users call. They are the same for every model, and take their lock before
    they call the model's own, so a call that waits for an install runs what was installed.
#}
{% macro postgres_calls() %}
    {% set script -%}
create or replace function fraudsql_begin() returns void language plpgsql as $$
begin
    if current_setting('transaction_isolation') <> 'read committed' then
        raise 'fraudsql: call this under read committed, or it would miss the card''s latest payments.';
    end if;
    lock table fraudsql_decisions in row exclusive mode;
end $$;

create or replace function fraudsql_score(
    payment jsonb, out score float8, out is_flagged boolean, out decision text, out rule text, out version int
) language plpgsql security definer set search_path from current as $$
begin
    perform fraudsql_begin();
    select logged.score, logged.decision <> 'allow', logged.decision, logged.rule, logged.version
    into score, is_flagged, decision, rule, version
    from fraudsql_decide(payment) as logged;
end $$;

create or replace function fraudsql_feedback(id text, is_fraud boolean) returns boolean
language plpgsql security definer set search_path from current as $$
declare
    judged record;
begin
    if is_fraud is null then
        raise invalid_parameter_value using message = 'fraudsql: is_fraud must be true or false.';
    end if;
    perform pg_advisory_xact_lock_shared({{ fraudsql.postgres_install_lock() }});
    perform fraudsql_begin();
    select row_id, card into judged from fraudsql_history as kept where kept.id = $1 order by row_id desc limit 1;
    if not found then
        return false;
    end if;
    perform pg_advisory_xact_lock(hashtextextended(judged.card, 2));
    update fraudsql_history set is_fraud = $2::int, has_feedback = true where row_id = judged.row_id;
    perform fraudsql_refresh(judged.row_id);
    return true;
end $$;

revoke all on function fraudsql_score, fraudsql_feedback from public;
    {%- endset %}
    {{ return(script) }}
{% endmacro %}
