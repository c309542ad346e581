-- The first model. Its hook makes the store, or moves format 1's tables into it.
select max(format_version) as format_version from {{ fraudsql.stored("formats") }}
