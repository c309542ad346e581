{{ fraudsql.detector("neural") }}
