-- The first model. Its hook makes the store, or moves format 1's tables into it.
{% set formats = fraudsql.stored("formats") %}

select
    max(format_version) as format_version,
    {{ fraudsql.text(fraudsql.schema_of(formats)) }} as store_schema
from {{ formats }}
