{{ fraudsql.detector("forest", sampler="smote", trim=true) }}
