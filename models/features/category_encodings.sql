{{ fraudsql.encode_categories(fraudsql.rows_in_parts(), fraudsql.dataset().has_labels) }}
