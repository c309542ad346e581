{#
    A saved model for PostgreSQL. All of it is translated from the SQL that was saved for DuckDB, by
    `pg`: the Translator of python/fraudsql/postgres.py.
#}
{% macro postgres_select(model, table, history, pg) %}
    {% do fraudsql.postgres_plan(model, pg) %}
    {{ return(pg.sql(fraudsql.scoring_select(model, table, history, "duckdb"))) }}
{% endmacro %}


{# The feature_plan() that a model was saved with. Stops at whatever can't be translated. #}
{% macro postgres_plan(model, pg) %}
    {% set plan = fraudsql.saved_profile(model).get("plan") %}
    {% if not plan %}
        {% do fraudsql.fail("version " ~ model.version ~ " was saved by an earlier release, without what PostgreSQL"
            ~ " needs. Train again, and export the new version.") %}
    {% endif %}
    {% for name in plan.unportable %}
        {% do fraudsql.fail("the feature " ~ name ~ " is written in the SQL of one engine, and can't be translated"
            ~ " for postgres. docs/features-and-rules.md lists what can.") %}
    {% endfor %}
    {% do fraudsql.require_rules_can_run(model) if model.rules %}
    {% for rule in model.rules if rule.condition %}
        {% set names = {} %}
        {% for name in rule.inputs %}
            {% do names.update({name: fraudsql.quote(name)}) %}
        {% endfor %}
        {% set part = pg.untranslatable(fraudsql.condition_sql(rule.condition, names)) %}
        {% if part %}
            {% do fraudsql.fail("the rule " ~ rule.name ~ " can't be translated for postgres, because of "
                ~ fraudsql.shown(part) ~ ". docs/postgres.md lists what can.") %}
        {% endif %}
    {% endfor %}
    {{ return(plan) }}
{% endmacro %}


{# A script for psql that installs a model, with its policy, rules and history, in one transaction. #}
{% macro postgres_script(model, pg) %}
    {% set plan = fraudsql.postgres_plan(model, pg) %}
    {% set script -%}
\set ON_ERROR_STOP on
\set QUIET on
set client_encoding = 'UTF8';
begin isolation level read committed;
set local client_min_messages = warning;
set local standard_conforming_strings = on;
set local extra_float_digits = 1;
set local jit = off;
set local work_mem = '256MB';
do $$ begin
    if lower(U&'\00C9') <> U&'\00E9' then
        raise 'fraudsql: this database knows the letter case of ASCII alone. Use one with a locale such as C.UTF-8.';
    end if;
    perform pg_advisory_xact_lock({{ fraudsql.postgres_install_lock() }});
    -- The functions keep this path, so no caller's table can stand in for one of theirs.
    perform set_config('search_path', format('%I, pg_temp', current_schema()), true);
end $$;
-- Payments queue behind an install that waits for a lock, so it gives up soon.
set local lock_timeout = '10s';

{{ fraudsql.postgres_kept_tables() }}
{{ fraudsql.postgres_shipped_history(model) }}
{{ fraudsql.postgres_merge_history() }}
{{ fraudsql.postgres_events(plan, pg) }}

-- Payments wait from here to the commit.
lock table fraudsql_decisions in exclusive mode;

{{ fraudsql.postgres_payment(model, pg) }}
{{ fraudsql.postgres_decide(model, plan, pg) }}
{{ fraudsql.postgres_calls() }}
{{ fraudsql.postgres_trial(model, pg) }}
commit;
    {%- endset %}
    {{ return(script) }}
{% endmacro %}


{# The advisory lock that an install or a rebuild holds, and a verdict shares. #}
{% macro postgres_install_lock() %}
    {{ return("hashtextextended(current_schema(), 0)") }}
{% endmacro %}


{# A function's body, in quotes that no text within it can close. #}
{% macro postgres_body(body) %}
    {% set mark = "$body_" ~ local_md5(body)[:16] ~ "$" %}
    {{ return(mark ~ "\n" ~ body | trim ~ "\n" ~ mark) }}
{% endmacro %}


{# Settings under which a function plans once, by index, and gives the same answer in any session. #}
{% macro postgres_settings() %}
    {{ return(
        "set search_path from current set jit = off set plan_cache_mode = force_generic_plan set enable_seqscan = off"
        ~ "\nset enable_bitmapscan = off set max_parallel_workers_per_gather = 0 set timezone = 'UTC' set extra_float_digits = 1"
    ) }}
{% endmacro %}


{# A COPY into a table of the `values` (SQL) of a relation of the store. #}
{% macro postgres_copy(table, values, relation) %}
    {% set fields = [] %}
    {% for value in values %}
        {% do fields.append((
            "coalesce(replace(replace(replace(replace(cast({0} as varchar), chr(92), '\\\\'), chr(9), '\\t'),"
            ~ " chr(10), '\\n'), chr(13), '\\r'), '\\N')"
        ).format(value)) %}
    {% endfor %}
    {% set lines = fraudsql.fetch_one("select string_agg(concat_ws(chr(9), {0}) || chr(10), '') as lines from {1}".format(
        fields | join(", "), relation
    )).lines %}
    {{ return("copy " ~ table ~ " from stdin;\n" ~ (lines or "") ~ "\\.") }}
{% endmacro %}
