{{ fraudsql.detector("total_z") }}
