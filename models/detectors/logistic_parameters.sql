{{ fraudsql.detector("logistic") }}
