{{ fraudsql.detector("isolation_forest") }}
