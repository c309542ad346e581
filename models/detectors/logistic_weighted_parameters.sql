{{ fraudsql.detector("logistic", sampler="weights") }}
