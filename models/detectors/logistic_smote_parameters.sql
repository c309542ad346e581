{{ fraudsql.detector("logistic", sampler="smote", penalty=[1, 30, 1000]) }}
