{{ fraudsql.detector("mahalanobis") }}
