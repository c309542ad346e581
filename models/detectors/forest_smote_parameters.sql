{{ fraudsql.detector("forest", sampler="smote") }}
