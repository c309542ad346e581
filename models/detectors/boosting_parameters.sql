{{ fraudsql.detector("boosting") }}
