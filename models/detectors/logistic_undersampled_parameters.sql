{{ fraudsql.detector("logistic", sampler="undersample") }}
