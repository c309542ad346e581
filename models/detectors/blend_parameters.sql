{{ fraudsql.detector("blend") }}
