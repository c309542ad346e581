{# The id's column. A table that has none must bring `transaction_id` to be scored here. #}
{% macro postgres_id(model) %}
    {{ return(fraudsql.by_role(model.source_columns).get("id") or {"name": "transaction_id", "type": "text"}) }}
{% endmacro %}


{# The type `fraudsql_payment`, and the function that reads one from JSON. A message never shows a value. #}
{% macro postgres_payment(model, pg) %}
    {% set id, ruled = fraudsql.postgres_id(model), fraudsql.rule_columns(model) %}
    {% set ids = id.get("parts", [id]) | map(attribute="name") | list %}
    {% set kinds = dict.fromkeys(ids, "any") %}
    {% for name, kind in fraudsql.input_kinds(fraudsql.batch_columns(model) + fraudsql.other_columns(model)).items() %}
        {% do kinds.setdefault(name, kind) %}
    {% endfor %}
    {% for column in ruled if kinds[column.name] in ["any", "text"] and fraudsql.rule_value_type(dict(column, kind="column")) == "bigint" %}
        {% do kinds.update({column.name: "whole number"}) %}
    {% endfor %}
    {% set needed = ids + model.input_columns | list + ruled | map(attribute="name") | list %}
    {% set types = {"number": "float8", "timestamp": "timestamp", "boolean": "boolean"} %}

    {% set read %}
declare
    given jsonb;
    typed fraudsql_payment;
begin
    if jsonb_typeof(payment) is distinct from 'object' then
        raise invalid_parameter_value using message = 'fraudsql: a payment is one JSON object.';
    end if;
    select coalesce(jsonb_object_agg(lower(btrim(key)), value), '{}') into given from jsonb_each(payment);
    {%- for name, kind in kinds.items() %}
    typed.{{ pg.name(name) }} := fraudsql_value(given, {{ pg.text(name) }}, '{{ kind }}', {{ name in needed }})::{{ types.get(kind, "text") }};
    {%- endfor %}
    return typed;
end
    {% endset %}
    {% set script -%}
create or replace function fraudsql_value(payment jsonb, name text, kind text, is_needed boolean) returns text
language plpgsql stable as $$
declare
    given jsonb := payment -> lower(btrim(name));
    value text := given #>> '{}';
begin
    if given is null and is_needed then
        raise invalid_parameter_value using message = format('fraudsql: the payment has no column %s.', name);
    elsif value is null or btrim(value) = '' then
        return null;
    end if;
    begin
        if jsonb_typeof(given) in ('object', 'array') or octet_length(value) > 1000 then null;
        elsif kind = 'number' then
            if value !~* '[a-df-z]' and abs(value::float8) <= {{ fraudsql.number(fraudsql.largest_number()) }}::float8 then return value; end if;
        elsif kind = 'whole number' then
            if value ~ '^ *-?[0-9]{1,18}([.]0*)? *$' then return value; end if;
        elsif kind = 'timestamp' then
            if value ~ '^[0-9]{4}-[0-9][0-9]-[0-9][0-9]' then return value::timestamptz at time zone 'UTC'; end if;
        elsif kind = 'boolean' then return value::boolean;
        else return value;
        end if;
    exception when data_exception then null;
    end;
    -- A bad value in a column that only the log keeps must not stop a payment.
    if is_needed then
        raise invalid_parameter_value using message = format('fraudsql: %s must be %s.', name, case kind
            when 'number' then 'a finite number'
            when 'whole number' then 'a whole number'
            when 'timestamp' then 'a time such as 2026-01-31T12:00:00Z'
            when 'boolean' then 'true or false'
            else 'one value of at most 1,000 bytes'
        end);
    end if;
    return null;
end $$;

drop view if exists fraudsql_payments;
drop function if exists fraudsql_read;
drop type if exists fraudsql_payment;
create type fraudsql_payment as (
    {%- for name, kind in kinds.items() %}
    {{ pg.name(name) }} {{ types.get(kind, "text") }}{{ "," if not loop.last }}
    {%- endfor %}
);

create function fraudsql_read(payment jsonb) returns fraudsql_payment language plpgsql stable
as {{ fraudsql.postgres_body(read) }};

create view fraudsql_payments as
select typed.*, decided_at as fraudsql_decided_at
from fraudsql_decisions cross join jsonb_populate_record(null::fraudsql_payment, payment) as typed;
    {%- endset %}
    {{ return(script) }}
{% endmacro %}
