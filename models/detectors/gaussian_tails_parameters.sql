{{ fraudsql.detector("gaussian_tails") }}
